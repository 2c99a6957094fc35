import { sql, type Kysely } from 'kysely';
import { Refusal } from '@countersign/contracts';
import type { Skip } from './slots.ts';
import type { LiveSchedule, Tables } from './tables.ts';

export async function findSchedule(db: Kysely<Tables>, id: string, { lock = false } = {}): Promise<LiveSchedule> {
  const query = db.selectFrom('schedule').selectAll().where('id', '=', id);
  const row = await (lock ? query.forUpdate() : query).executeTakeFirst();
  if (!row?.settings) throw scheduleNotFound(id);
  return { ...row, settings: row.settings };
}

export function scheduleNotFound(id: string): Refusal {
  return new Refusal(404, 'schedule_not_found', `There is no schedule "${id}". GET /v1/schedules lists them.`);
}

export type PlannedSkips = (schedule: string, dueAt: Date) => Skip | undefined;

export async function findPlannedSkips(db: Kysely<Tables>, ids: readonly string[], from: Date): Promise<PlannedSkips> {
  const rows = await db
    .selectFrom('planned_skip')
    .selectAll()
    .where(sql<boolean>`schedule = any(${ids})`)
    .where('due_at', '>=', from)
    .execute();
  const skips = new Map(rows.map(({ schedule, due_at, reason }) => [`${schedule}:${+due_at}`, plannedSkip(reason)]));
  return (schedule, dueAt) => skips.get(`${schedule}:${+dueAt}`);
}

function plannedSkip(reason: string): Skip {
  return { kind: 'planned', reason_code: 'planned_skip', reason };
}
