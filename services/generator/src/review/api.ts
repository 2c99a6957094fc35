import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { z } from 'zod';
import {
  approveReviews,
  hasRole,
  listReviews,
  readCursor,
  sendCommands,
  toPage,
  type Answer,
  type Review,
} from '@countersign/contracts';
import { call, serve } from '@countersign/messaging';
import { viewRevision } from '../content/revisions.ts';
import type { Generator, RevisionRow, Slot } from '../tables.ts';
import { reviewCode } from './ticket.ts';

const LATEST = sql`slot join revision using (schedule, slot, revision)`;
const position = z.tuple([z.iso.datetime(), z.string(), z.string()]);

type Waiting = RevisionRow & Pick<Slot, 'due_at' | 'not_after'> & { reviewer: string };

export function serveReviews(service: Generator): void {
  serve(service, listReviews, async ({ query: { reviewer, schedule, limit, cursor } }, { caller }) => {
    const after = readCursor(cursor, position);
    const conditions = [
      sql`reviewer is not null`,
      !hasRole(caller, 'operator') && sql`reviewer = ${caller.id}`,
      reviewer !== undefined && sql`reviewer = ${reviewer}`,
      schedule !== undefined && sql`schedule = ${schedule}`,
      after !== undefined && sql`(due_at, schedule, slot) > (${sql.join(after)})`,
    ].filter((condition) => condition !== false);
    const { rows } = await sql<Waiting>`
      select revision.*, due_at, not_after, reviewer from ${LATEST} where ${sql.join(conditions, sql` and `)}
      order by due_at, schedule, slot limit ${limit + 1}`.execute(service.db);
    return toPage(rows, limit, view, (row) => [row.due_at, row.schedule, row.slot]);
  });

  // Each approval is the caller's own receipt, so the ledger judges who may give it.
  serve(service, approveReviews, async ({ body: { items } }, { caller, traceparent }) => {
    const { rows } = await sql<{ review: string; content_sha256: string }>`
      select review, content_sha256 from ${LATEST} where review = any(${items.map(({ task_code }) => task_code)})`.execute(
      service.db,
    );
    const hashes = new Map(rows.map(({ review, content_sha256 }) => [review, content_sha256]));
    const isLatest = ({ task_code, content_sha256 }: (typeof items)[number]): boolean =>
      hashes.get(task_code) === content_sha256;
    const body = items
      .filter(isLatest)
      .map(({ task_code }) => ({ type: 'receipt', task_code, receipt_id: randomUUID(), action: 'accept' }));
    const answers = await call(service, sendCommands, { body }, { caller, traceparent });
    return { items: items.map((item) => (isLatest(item) && answers.shift()) || overtaken(item.task_code)) };
  });
}

function view({ due_at, not_after, reviewer, ...row }: Waiting): Review {
  const { review: _review, ...revision } = viewRevision(row);
  return {
    task_code: reviewCode(row),
    reviewer,
    due_at: due_at.toISOString(),
    deadline: not_after.toISOString(),
    ...revision,
  };
}

function overtaken(task_code: string): Answer {
  const message = `${task_code} with this hash is not the latest revision of a post. List the reviews, and read it again.`;
  return { outcome: 'refused', task_code, error: { code: 'stale_seq', message } };
}
