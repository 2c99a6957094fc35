import { z } from 'zod';
import { operation } from './operation.ts';
import { runCode } from './run-facts.ts';
import { timing } from './schedules.ts';

/** From `valid_from` on, this is what a schedule owes. `timing` is null when it owes nothing. */
export const scheduleTerms = z.object({
  id: z.string(),
  version: z.number().int(),
  valid_from: z.string(),
  timing: timing.nullable(),
  first_due_at: z.string().nullable(),
  /** Empty for a recurring ticket. */
  channels: z.array(z.string()),
});
export type ScheduleTerms = z.infer<typeof scheduleTerms>;

export const noteTerms = operation({
  service: 'confirmer',
  name: 'books.terms',
  access: 'service',
  input: z.array(scheduleTerms),
  output: z.null(),
});

/** A run or, with no channel, a recurring ticket. */
export const owedTicket = z.object({
  task_code: z.string(),
  schedule: z.string(),
  channel: z.string().nullable(),
  due_at: z.string(),
});
export type OwedTicket = z.infer<typeof owedTicket>;

/** What a trigger or a backfill owes. */
export const noteOwed = operation({
  service: 'confirmer',
  name: 'books.owed',
  access: 'service',
  input: z.array(owedTicket),
  output: z.null(),
});

export function recurringTicketCode({ schedule, slot }: { schedule: string; slot: string }): string {
  return `job:${schedule}:${slot}`;
}

/** What a slot puts in the ledger: a run for each channel or, with none, its recurring ticket. */
export function owedBySlot(fired: {
  schedule: string;
  slot: string;
  channels: readonly string[];
}): Pick<OwedTicket, 'task_code' | 'channel'>[] {
  const { schedule, slot, channels } = fired;
  if (channels.length === 0) return [{ task_code: recurringTicketCode(fired), channel: null }];
  return channels.map((channel) => ({ task_code: runCode({ schedule, slot, channel }), channel }));
}
