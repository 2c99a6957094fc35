import { z } from 'zod';
import { dispatchCommand } from './commands.ts';
import { agentSettings, article, gateSettings, reviewSettings } from './content-settings.ts';
import { filledText, instant, name, page, pageQuery } from './fields.ts';
import { createdOrReplaced, LIVE_CHECK_TIMEOUT_MS, operation } from './operation.ts';

const day = z.iso.date('must be a date, such as 2027-01-05');

/** When a schedule is due. */
export const timing = z.object({
  cron: filledText(1000).optional(),
  at: instant.optional().describe('For a single post, instead of `cron`.'),
  dialect: z.enum(['unix', 'quartz']).optional(),
  timezone: filledText(64).describe('An IANA zone, such as Asia/Shanghai.'),
  starts_at: instant.optional(),
  ends_at: instant.optional(),
  calendar: z.enum(['cn_workdays', 'cn_days_off']).optional().describe("Filters the cron's days, with 调休."),
  exclude_dates: z.array(day).max(1000).optional(),
  include_dates: z
    .array(day)
    .max(1000)
    .optional()
    .describe('Days that `calendar` lets through whatever its data says.'),
  calendar_checked_until: day.optional().describe('Up to this day, the two lists hold what the calendar lacks.'),
  spread_s: z
    .number()
    .int()
    .min(0)
    .max(86_400)
    .optional()
    .describe('Delays every slot by one fixed amount below this.'),
});

/** What each slot opens, for a schedule that gives out work instead of posting. */
export const recurringTicket = dispatchCommand
  .pick({ executor: true, pool: true, acceptor: true, criteria: true, labels: true })
  .extend({ due_in_s: z.number().int().min(1).max(31_622_400).optional().describe('Counted from the slot.') });

/** What a schedule says. */
export const contentSpec = z.object({
  title: filledText(500).describe('Liquid.'),
  template: filledText(50_000).describe('Liquid, giving Markdown: the post, or with `agent` its brief.'),
  literal: z.boolean().optional().describe('Takes `title` and `template` as they are, not as Liquid.'),
  agent: agentSettings.optional().describe('Has a model write each post.'),
  gate: gateSettings.optional(),
  review: reviewSettings.optional().describe('Has a person approve each post.'),
  article: article.optional().describe('For WeChat articles. `author` and `digest` are Liquid.'),
});

export const scheduleSettings = z.strictObject({
  ...timing.shape,
  ...contentSpec.shape,
  channels: z
    .array(name)
    .max(50)
    .refine((ids) => new Set(ids).size === ids.length, 'must not name a channel twice')
    .default([]),
  ticket: recurringTicket.optional().describe('Instead of `channels`. `template` gives its description.'),
  owner: name.optional().describe('The person whose inbox gets failed runs; by default whoever first saved it.'),
  enabled: z.boolean().optional().describe('False pauses it. Left out, it stays as it is; a new schedule runs.'),
  late_s: z.number().int().min(1).max(604_800).default(1800).describe('A post this late is skipped, not sent.'),
  catch_up: z.enum(['latest', 'all']).default('latest').describe('Which go out when several slots are late at once.'),
  overlap: z.enum(['allow', 'skip']).default('allow').describe("While the channel's last run is not yet final."),
});

export const scheduleVersion = z.object({
  id: z.string(),
  version: z.number().int(),
  ...scheduleSettings.shape,
  owner: z.string(),
  enabled: z.boolean(),
});
export type ScheduleVersion = z.infer<typeof scheduleVersion>;

export const schedule = scheduleVersion.extend({
  next_due_at: z.string().nullable().describe('Null while paused, and after the last slot.'),
  description: z.string().describe('The timing in words.'),
  description_zh: z.string(),
  updated_at: z.string(),
});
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
  input: z.object({ query: z.strictObject({ channel: name.optional(), ...pageQuery }) }),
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

export const pauseSchedule = operation({
  service: 'scheduler',
  name: 'schedules.pause',
  access: 'operator',
  input: z.object({ params }),
  output: schedule,
  http: { method: 'POST', path: '/v1/schedules/{id}/pause', summary: 'Pause a schedule' },
});

export const resumeSchedule = operation({
  service: 'scheduler',
  name: 'schedules.resume',
  access: 'operator',
  input: z.object({ params }),
  output: schedule,
  http: { method: 'POST', path: '/v1/schedules/{id}/resume', summary: 'Resume a schedule from its next slot' },
  timeoutMs: LIVE_CHECK_TIMEOUT_MS + 10_000,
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
  scope: 'read',
  access: 'actor',
  input: z.object({
    body: z.strictObject({
      ...timing.shape,
      id: name.optional().describe("The schedule's id, which picks its delay within `spread_s`."),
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

/** Refuses, with `template_invalid` for one, unless the schedule's content can be written. */
export const checkContent = operation({
  service: 'generator',
  name: 'content.check',
  access: 'service',
  input: scheduleVersion,
  output: z.null(),
  timeoutMs: LIVE_CHECK_TIMEOUT_MS,
});
