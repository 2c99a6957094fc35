import { sql } from 'kysely';
import { z } from 'zod';
import { listScorecards, readCursor, Refusal, toPage, type Scorecard } from '@countersign/contracts';
import { serve } from '@countersign/messaging';
import { UNFINISHED } from '../rules/transitions.ts';
import type { TaskService } from '../tables.ts';

const WINDOW_MS = 30 * 86_400_000;
const TICKETS_MAX = 100_000;

/**
 * Worked out from the events each time, so no tally can drift from them. Each event counts for the executor of that
 * moment, so a ticket that changes hands charges nobody with another's rework. That executor is a running maximum
 * of (seq, executor), which takes one pass over a history.
 */
export function serveScorecards(service: TaskService): void {
  serve(service, listScorecards, async ({ query: { actor = null, since, limit, cursor } }) => {
    const from = new Date(since ?? Date.now() - WINDOW_MS);
    await requireNarrow(service, from);
    const { rows } = await sql<Scorecard>`
      with stint as (
        select counted.* from task, lateral (
          with step as (
            select action, actor, to_status,
              (max(array[lpad(seq::text, 10, '0'), changes ->> 'executor'] collate "C")
                filter (where changes ? 'executor') over (order by seq))[2] as executor,
              extract(epoch from coalesce(lead(created_at) over (order by seq), now()) - created_at) as lasted_s
            from task_event where task_id = task.id)
          select executor as actor, bool_or(action = 'submit') as submitted, bool_or(action = 'accept') as accepted,
            count(*) filter (where action = 'return') as rework,
            sum(lasted_s) filter (where to_status = 'blocked') as blocked_s,
            sum(lasted_s) filter (where to_status = 'submitted') as waiting_s, 0 as verdicts
          from step where executor is not null group by executor
          union all
          select actor, false, false, 0, 0, 0, 1 from step where action in ('accept', 'return')) counted
        where kind = 'task' and (updated_at >= ${from} or status = any(${[...UNFINISHED]})))
      select actor, count(*) filter (where submitted) as submitted, count(*) filter (where accepted) as accepted,
        count(*) filter (where accepted and rework = 0) as first_pass,
        avg((rework = 0)::int) filter (where accepted or rework > 0)::float8 as first_pass_rate,
        sum(rework)::int as rework, coalesce(sum(blocked_s), 0)::float8 as blocked_s,
        coalesce(sum(waiting_s), 0)::float8 as waiting_s, sum(verdicts)::int as verdicts
      from stint
      where actor = coalesce(${actor}, actor) and actor collate "C" > ${readCursor(cursor, z.string()) ?? ''}
      group by actor order by actor collate "C" limit ${limit + 1}`.execute(service.db);
    return toPage(
      rows,
      limit,
      (row) => row,
      (row) => row.actor,
    );
  });
}

async function requireNarrow({ db }: TaskService, from: Date): Promise<void> {
  const firstTooOld = await db
    .selectFrom('task')
    .select('updated_at')
    .where('kind', '=', 'task')
    .where('updated_at', '>=', from)
    .orderBy('updated_at', 'desc')
    .offset(TICKETS_MAX)
    .limit(1)
    .executeTakeFirst();
  if (!firstTooOld) return;
  const since = new Date(firstTooOld.updated_at.getTime() + 1).toISOString();
  const detail = `Scorecards cover at most ${TICKETS_MAX} tickets, and more have moved. Pass since=${since} or later.`;
  throw new Refusal(400, 'window_too_wide', detail, { since });
}
