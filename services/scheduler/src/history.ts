import { z } from 'zod';
import { listSlots, owedBySlot, readRuns } from '@countersign/contracts';
import type { FiredSlot, Run, RunStatus } from '@countersign/contracts';
import { selectPage } from '@countersign/database';
import { call, serve } from '@countersign/messaging';
import { scheduleNotFound } from './find.ts';
import type { Scheduler, SlotRow } from './tables.ts';

/** A slot has the first of these that any of its runs has. */
const PRECEDENCE: readonly RunStatus[] = ['RUNNING', 'PENDING', 'FAILED', 'SKIPPED', 'SUCCESS'];

export function serveHistory(service: Scheduler): void {
  const { db } = service;
  serve(service, listSlots, async ({ params: { id }, query }) => {
    // A deleted schedule keeps its row, and its history.
    if (!(await db.selectFrom('schedule').select('id').where('id', '=', id).executeTakeFirst()))
      throw scheduleNotFound(id);
    const { items, next_cursor } = await selectPage(
      db.selectFrom('slot').selectAll().where('schedule', '=', id),
      query,
      { by: { due_at: z.iso.datetime(), slot: z.string() }, direction: 'desc', view: (slot) => slot },
    );
    const runs = await findRuns(service, items);
    return { items: items.map((slot) => view(slot, runs)), next_cursor };
  });
}

/** The runs of these slots that have reached the ledger, by code. */
export async function findRuns(service: Scheduler, slots: readonly SlotRow[]): Promise<Map<string, Run>> {
  const codes = slots.flatMap(owedBySlot).map(({ task_code }) => task_code);
  return new Map((await call(service, readRuns, codes)).map((run) => [run.task_code, run]));
}

function view(row: SlotRow, known: ReadonlyMap<string, Run>): FiredSlot {
  const { schedule, slot, version, cause, channels, due_at, trace_id } = row;
  const task_codes = owedBySlot(row).map(({ task_code }) => task_code);
  const statuses = new Set(task_codes.map((code) => known.get(code)?.status ?? 'PENDING'));
  const status = channels.length > 0 ? (PRECEDENCE.find((one) => statuses.has(one)) ?? null) : null;
  const runs = task_codes.flatMap((code) => known.get(code) ?? []);
  return { schedule, slot, version, cause, due_at: due_at.toISOString(), status, task_codes, runs, trace_id };
}
