import { sql, type QueryResult } from 'kysely';
import { repeatAsLeader, transact, untilBeat } from '@countersign/messaging';
import { RUN_ACCEPTOR, RUN_EXECUTOR } from '../rules/parties.ts';
import type { TaskRow, TaskService } from '../tables.ts';
import { announceRun } from './announce.ts';
import { eventFromRow, readEvents } from './rows.ts';

const PASS_MS = 6000;
const QUIET_MS = 30_000;
const LONGEST_GAP_MS = 240_000;
const PAGE = 500;
/** How long a run may expect to queue for each run that waits with it, up to so many. */
const [QUEUE_MS_PER_RUN, QUEUED_RUNS_MAX] = [2, 100_000];

type Quiet = Pick<TaskRow, 'id' | 'priority' | 'task_code' | 'traceparent' | 'run' | 'updated_at'>;

/** How many times a run that has been quiet this long is owed another announcement: ever less often, up to a limit. */
function announcementsOwed(quietMs: number): number {
  const doublings = Math.floor(Math.log2(Math.min(quietMs, LONGEST_GAP_MS) / QUIET_MS)) + 1;
  return quietMs < QUIET_MS ? 0 : doublings + Math.floor(quietMs / LONGEST_GAP_MS);
}

/**
 * The broker's ack is no fsync, so the last event of a run that waits for another service is sent again. A backlog
 * holds back the clock that this goes by: its runs are more likely queued than lost, and repeats would lengthen it.
 */
export function reannounceQuietRuns(service: TaskService): void {
  let lastPass = 0;
  repeatAsLeader(service, 'reannounce', async () => {
    const now = Date.now() - QUEUE_MS_PER_RUN * (await countWaiting(service));
    if (now <= lastPass) return untilBeat(PASS_MS);
    const isOwed = (at: number): boolean => announcementsOwed(now - at) > announcementsOwed(lastPass - at);
    const quietSince = new Date(now - QUIET_MS);
    await announceWaiting(service, RUN_EXECUTOR, 'dispatched', quietSince, isOwed);
    await announceWaiting(service, RUN_ACCEPTOR, 'submitted', quietSince, isOwed);
    lastPass = now;
    return untilBeat(PASS_MS);
  });
}

async function countWaiting({ db }: TaskService): Promise<number> {
  const { rows } = await sql<{ count: number }>`
    select count(*) from (
      select from task where owner_id in (${RUN_EXECUTOR}, ${RUN_ACCEPTOR})
      order by owner_id limit ${QUEUED_RUNS_MAX}) waiting`.execute(db);
  return rows[0]?.count ?? 0;
}

async function announceWaiting(
  service: TaskService,
  owner: string,
  status: 'dispatched' | 'submitted',
  quietSince: Date,
  isOwed: (updatedAt: number) => boolean,
): Promise<void> {
  let after: Quiet | undefined;
  do {
    // In the order of the inbox's index, and with `is true`, so that no other owner's tickets are read.
    const { rows: quiet }: QueryResult<Quiet> = await sql<Quiet>`
      select id, priority, task_code, traceparent, run, updated_at from task
      where owner_id = ${owner} and (status = ${status} and updated_at < ${quietSince}) is true
        ${after ? sql`and (-priority, id) > (${-after.priority}, ${after.id})` : sql``}
      order by -priority, id limit ${PAGE}`.execute(service.db);
    after = quiet[PAGE - 1];
    const owed = quiet.filter(({ updated_at }) => isOwed(updated_at.getTime()));
    if (owed.length === 0) continue;
    await transact(service, async (unit) => {
      const events = await readEvents(
        unit.db,
        owed.map(({ id }) => id),
      );
      for (const task of owed) {
        const last = events.get(task.id)?.at(-1);
        if (last && task.run) announceRun(unit, task.run, eventFromRow(task, last), task.traceparent);
      }
    });
  } while (after);
}
