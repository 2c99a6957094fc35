import { z } from 'zod';
import { filledText, instant, name, page, pageQuery } from './fields.ts';
import { LIVE_CHECK_TIMEOUT_MS, operation } from './operation.ts';
import { runSpec, runStatus } from './run-facts.ts';
import { run } from './runs.ts';

const params = z.object({ id: name });

export const firedSlot = z.object({
  schedule: z.string(),
  slot: z.string(),
  version: z.number().int(),
  due_at: z.string(),
  cause: z.enum(['clock', 'trigger', 'backfill']),
  status: runStatus.nullable().describe('SUCCESS only if every run is. Null for a recurring ticket.'),
  task_codes: z.array(z.string()).describe('Of its runs, or of its ticket.'),
  runs: z.array(run),
  trace_id: z.string(),
});
export type FiredSlot = z.infer<typeof firedSlot>;

export const listSlots = operation({
  service: 'scheduler',
  name: 'slots.list',
  access: 'operator',
  input: z.object({ params, query: z.strictObject(pageQuery) }),
  output: page(firedSlot),
  http: { method: 'GET', path: '/v1/schedules/{id}/slots', summary: "A schedule's fired slots, latest due first" },
});

export const comingSlot = z.object({
  schedule: z.string(),
  due_at: z.string(),
  title: z.string().describe("The schedule's, before its template is filled in."),
  timezone: z.string(),
  channels: z.array(z.string()).describe('Empty for a recurring ticket.'),
  skipped: z.boolean(),
});
export type ComingSlot = z.infer<typeof comingSlot>;

export const listComingSlots = operation({
  service: 'scheduler',
  name: 'slots.coming',
  access: 'operator',
  input: z.object({
    query: z.strictObject({
      from: instant.optional().describe('Inclusive; never earlier than now.'),
      until: instant.optional().describe('Exclusive.'),
      schedule: name.optional(),
      channel: name.optional(),
      ...pageQuery,
    }),
  }),
  output: page(comingSlot),
  http: { method: 'GET', path: '/v1/slots', summary: 'Slots to come across schedules, soonest first' },
});

export const skipSlot = operation({
  service: 'scheduler',
  name: 'slots.skip',
  access: 'operator',
  input: z.object({
    params,
    body: z
      .strictObject({
        due_at: instant.optional().describe('By default the next slot.'),
        reason: filledText(1000).optional(),
      })
      .default({}),
  }),
  output: comingSlot,
  http: { method: 'POST', path: '/v1/schedules/{id}/skips', summary: 'Skip one slot to come' },
});

export const unskipSlot = operation({
  service: 'scheduler',
  name: 'slots.unskip',
  access: 'operator',
  input: z.object({ params: params.extend({ due_at: instant }) }),
  output: z.null(),
  http: { method: 'DELETE', path: '/v1/schedules/{id}/skips/{due_at}', summary: 'Take a skip back', statuses: [204] },
});

export const backfillItem = z.object({
  due_at: z.string(),
  channel: z.string().nullable().describe('Null for a recurring ticket.'),
  action: z.enum(['fire', 'leave']),
  because: z.enum([
    'never_fired',
    'failed',
    'skipped',
    'succeeded',
    'in_flight',
    'may_be_live',
    'planned_skip',
    'opened',
  ]),
  task_code: z.string().describe('Of the new run, or of the one that is left alone.'),
});
export type BackfillItem = z.infer<typeof backfillItem>;

export const backfillSchedule = operation({
  service: 'scheduler',
  name: 'slots.backfill',
  access: 'operator',
  input: z.object({
    params,
    body: z.strictObject({
      from: instant.describe('Inclusive.'),
      until: instant.optional().describe('Inclusive; by default now.'),
      dry_run: z.boolean().default(false).describe('Only shows what would be fired.'),
    }),
  }),
  output: z.object({ dry_run: z.boolean(), fired: z.number().int(), items: z.array(backfillItem) }),
  http: { method: 'POST', path: '/v1/schedules/{id}/backfill', summary: 'Fire past slots for which nothing went out' },
  timeoutMs: LIVE_CHECK_TIMEOUT_MS + 10_000,
});

const renderedSlot = z.union([
  z.object({ title: z.string(), text: z.string() }),
  z.object({ problem: z.string() }),
  z.object({ skip: z.string() }),
]);
export type RenderedSlot = z.infer<typeof renderedSlot>;

/** The titles and descriptions of recurring tickets, in the order asked. */
export const renderSlots = operation({
  service: 'generator',
  name: 'content.render',
  access: 'service',
  input: z.array(runSpec.pick({ schedule: true, schedule_version: true, slot: true, due_at: true })),
  output: z.array(renderedSlot),
});
