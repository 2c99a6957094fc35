import { z } from 'zod';
import { filledText, instant, name, page, pageQuery } from './fields.ts';
import { createdOrReplaced, LIVE_CHECK_TIMEOUT_MS, operation } from './operation.ts';

/** When a schedule is due. */
export const timing = z.object({
  cron: filledText(200).optional(),
  at: instant.optional().describe('For a single post, instead of `cron`.'),
  dialect: z.enum(['unix', 'quartz']).optional(),
  timezone: filledText(64).describe('An IANA zone, such as Asia/Shanghai.'),
});

/** What a schedule says. */
export const contentSpec = z.object({
  title: filledText(500).describe('Liquid.'),
  template: filledText(50_000).describe('Liquid, giving Markdown.'),
});

export const scheduleSettings = z.strictObject({
  ...timing.shape,
  ...contentSpec.shape,
  channels: z
    .array(name)
    .min(1)
    .max(50)
    .refine((ids) => new Set(ids).size === ids.length, 'must not name a channel twice'),
  owner: name.optional().describe('The person whose inbox gets failed runs; by default whoever first saved it.'),
  enabled: z.boolean().default(true),
  late_s: z.number().int().min(1).max(604_800).default(1800).describe('A post this late is skipped, not sent.'),
});

export const scheduleVersion = z.object({
  id: z.string(),
  version: z.number().int(),
  ...scheduleSettings.shape,
  owner: z.string(),
});
export type ScheduleVersion = z.infer<typeof scheduleVersion>;

export const schedule = scheduleVersion.extend({ next_due_at: z.string().nullable(), updated_at: z.string() });
export type Schedule = z.infer<typeof schedule>;

const params = z.object({ id: name });

export const putSchedule = operation({
  service: 'scheduler',
  name: 'schedules.put',
  access: 'operator',
  input: z.object({ params, body: scheduleSettings }),
  output: schedule.extend({ created: z.boolean() }),
  http: { method: 'PUT', path: '/v1/schedules/{id}', summary: 'Check a schedule and save it', ...createdOrReplaced },
  timeoutMs: LIVE_CHECK_TIMEOUT_MS + 10_000,
});

export const getSchedule = operation({
  service: 'scheduler',
  name: 'schedules.get',
  access: 'operator',
  input: z.object({ params }),
  output: schedule,
  http: { method: 'GET', path: '/v1/schedules/{id}', summary: 'A schedule' },
});

export const listSchedules = operation({
  service: 'scheduler',
  name: 'schedules.list',
  access: 'operator',
  input: z.object({ query: z.strictObject(pageQuery) }),
  output: page(schedule),
  http: { method: 'GET', path: '/v1/schedules', summary: 'List schedules' },
});

export const deleteSchedule = operation({
  service: 'scheduler',
  name: 'schedules.delete',
  access: 'operator',
  input: z.object({ params }),
  output: z.null(),
  http: { method: 'DELETE', path: '/v1/schedules/{id}', summary: 'Delete a schedule; its runs stay', statuses: [204] },
});

export const triggerSchedule = operation({
  service: 'scheduler',
  name: 'schedules.trigger',
  access: 'operator',
  input: z.object({ params, body: z.strictObject({ key: filledText(200).describe('A repeated key fires once.') }) }),
  output: z.object({ slot: z.string(), task_codes: z.array(z.string()), repeated: z.boolean() }),
  http: { method: 'POST', path: '/v1/schedules/{id}/trigger', summary: 'Fire a schedule now', statuses: [202] },
});

export const previewSchedule = operation({
  service: 'scheduler',
  name: 'schedules.preview',
  access: 'actor',
  input: z.object({
    body: z.strictObject({
      ...timing.shape,
      after: instant.optional(),
      count: z.number().int().min(1).max(500).default(5),
    }),
  }),
  output: z.object({ next: z.array(z.string()), description: z.string(), description_zh: z.string() }),
  http: { method: 'POST', path: '/v1/schedules/preview', summary: 'A timing in words, with its next times' },
});

export const readScheduleVersions = operation({
  service: 'scheduler',
  name: 'schedules.versions',
  access: 'service',
  input: z.array(z.object({ id: z.string(), version: z.number().int() })),
  output: z.array(scheduleVersion),
});

/** Refuses with `template_invalid` unless the schedule's content can be written. */
export const checkContent = operation({
  service: 'generator',
  name: 'content.check',
  access: 'service',
  input: scheduleVersion,
  output: z.null(),
});
