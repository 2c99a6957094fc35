import { sql } from 'kysely';
import { z } from 'zod';
import { listComingSlots, readCursor, toPage, type ComingSlot, type ScheduleVersion } from '@countersign/contracts';
import { serve } from '@countersign/messaging';
import { findPlannedSkips } from './find.ts';
import { timesFrom } from './slots.ts';
import type { Scheduler } from './tables.ts';

interface Coming {
  readonly schedule: ScheduleVersion;
  readonly dueAt: Date;
}

const position = z.tuple([z.iso.datetime(), z.string()]);

export function serveComingSlots(service: Scheduler): void {
  serve(service, listComingSlots, async ({ query: { from, until, schedule: id, channel, limit, cursor } }) => {
    const [lastAt, lastId = ''] = readCursor(cursor, position) ?? [];
    const startMs = Math.max(Date.now(), ...[from, lastAt].map((time) => (time ? Date.parse(time) : 0)));
    const matching = sql`select settings - 'template' - 'agent' - 'gate' as schedule from schedule
      where next_due_at < ${until ?? 'infinity'} and ${id ? sql`id = ${id}` : sql`true`}
        and ${channel ? sql`settings -> 'channels' ? ${channel}` : sql`true`}`;
    // Of the schedules whose next slot lies inside the range, only the first few can reach this page.
    const { rows } = await sql<{ schedule: ScheduleVersion }>`
      (${matching} and next_due_at <= ${new Date(startMs)}) union all
      (${matching} and next_due_at > ${new Date(startMs)} order by next_due_at, id limit ${limit + 1})`.execute(
      service.db,
    );
    const startOf = ({ id: own }: ScheduleVersion): Date =>
      new Date(lastAt && startMs === Date.parse(lastAt) && own <= lastId ? startMs + 1 : startMs);
    const slots = soonest(
      rows.map(({ schedule }) => schedule),
      startOf,
      limit + 1,
    ).filter(({ dueAt }) => !until || dueAt < new Date(until));
    const skips = await findPlannedSkips(
      service.db,
      slots.map(({ schedule }) => schedule.id),
      new Date(startMs),
    );
    return toPage(
      slots,
      limit,
      ({ schedule, dueAt }) => comingSlot(schedule, dueAt, skips(schedule.id, dueAt) !== undefined),
      ({ schedule, dueAt }) => [dueAt, schedule.id],
    );
  });
}

export function comingSlot(
  { id, title, timezone, channels }: ScheduleVersion,
  dueAt: Date,
  skipped: boolean,
): ComingSlot {
  return { schedule: id, due_at: dueAt.toISOString(), title, timezone, channels, skipped };
}

/** The first `count` slots of all the schedules together. A schedule's next time is worked out only when it is needed. */
function soonest(
  schedules: readonly ScheduleVersion[],
  startOf: (schedule: ScheduleVersion) => Date,
  count: number,
): Coming[] {
  const firstFrom = (schedule: ScheduleVersion, from: Date): Coming[] => {
    const dueAt = timesFrom(schedule, schedule.id, from).next().value;
    return dueAt ? [{ schedule, dueAt }] : [];
  };
  const byTime = (a: Coming, b: Coming): number => +a.dueAt - +b.dueAt || (a.schedule.id < b.schedule.id ? -1 : 1);
  let heads = schedules.flatMap((schedule) => firstFrom(schedule, startOf(schedule)));
  const taken: Coming[] = [];
  while (taken.length < count) {
    const [head, ...rest] = heads.sort(byTime).slice(0, count - taken.length);
    if (!head) break;
    taken.push(head);
    heads = [...rest, ...firstFrom(head.schedule, new Date(+head.dueAt + 1))];
  }
  return taken;
}
