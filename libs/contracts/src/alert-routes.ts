import { z } from 'zod';
import { alertKind } from './alerts.ts';
import { filledText, name, page, pageQuery } from './fields.ts';
import { createdOrReplaced, LIVE_CHECK_TIMEOUT_MS, operation } from './operation.ts';

export const alertRouteSettings = z.strictObject({
  channel: name.describe('Where the alerts go.'),
  fallback: z.array(name).max(5).default([]).describe('Channels to try, in order, when that one does not take them.'),
  match: z
    .strictObject({
      kinds: z.array(alertKind).min(1).optional(),
      channels: z.array(name).min(1).optional(),
      schedules: z.array(name).min(1).optional(),
    })
    .default({})
    .describe('Only alerts that match every list given. By default, all alerts.'),
  language: z.enum(['en', 'zh']).default('en'),
  remind_s: z.number().int().min(1).max(604_800).default(14_400).describe('Until it is acknowledged or resolves.'),
  digest: z
    .strictObject({
      at: z.string().regex(/^([01]?\d|2[0-3]):[0-5]\d$/, 'must be a time of day, such as 09:00'),
      timezone: filledText(64).describe('An IANA zone, such as Asia/Shanghai.'),
    })
    .optional()
    .describe('Also send the last 24 hours in figures, daily at this time.'),
});
export type AlertRouteSettings = z.infer<typeof alertRouteSettings>;

export const alertRoute = z.object({
  id: z.string(),
  ...alertRouteSettings.shape,
  last_delivered_at: z.string().nullable(),
  last_error: z.string().nullable().describe('Why its own channel did not take the last message.'),
  updated_at: z.string(),
});
export type AlertRoute = z.infer<typeof alertRoute>;

const params = z.object({ id: name });

export const putAlertRoute = operation({
  service: 'confirmer',
  name: 'alert-routes.put',
  access: 'operator',
  input: z.object({ params, body: alertRouteSettings }),
  output: alertRoute.extend({ created: z.boolean() }),
  http: { method: 'PUT', path: '/v1/alert-routes/{id}', summary: 'Save where alerts go', ...createdOrReplaced },
});

export const listAlertRoutes = operation({
  service: 'confirmer',
  name: 'alert-routes.list',
  access: 'actor',
  input: z.object({ query: z.strictObject(pageQuery) }),
  output: page(alertRoute),
  http: { method: 'GET', path: '/v1/alert-routes', summary: 'List alert routes; with none, nobody is told' },
});

export const deleteAlertRoute = operation({
  service: 'confirmer',
  name: 'alert-routes.delete',
  access: 'operator',
  input: z.object({ params }),
  output: z.null(),
  http: { method: 'DELETE', path: '/v1/alert-routes/{id}', summary: 'Delete an alert route', statuses: [204] },
});

export const testAlertRoute = operation({
  service: 'confirmer',
  name: 'alert-routes.test',
  access: 'operator',
  input: z.object({ params }),
  output: z.object({
    items: z.array(z.object({ channel: z.string(), delivered: z.boolean(), error: z.string().nullable() })),
  }),
  http: { method: 'POST', path: '/v1/alert-routes/{id}/test', summary: "Send a test to each of a route's channels" },
  timeoutMs: LIVE_CHECK_TIMEOUT_MS,
});

const seconds = z.number().int().min(1).max(604_800);

export const alertRules = z.strictObject({
  rate_threshold: z.number().min(0).max(1).default(0.95).describe('The effective rate may not stay below this.'),
  rate_for_s: seconds.default(300).describe('How long it must stay below before the alert fires.'),
  rate_window_s: seconds.default(300).describe('The rate is taken over the runs due this recently.'),
  rate_min_runs: z
    .number()
    .int()
    .min(1)
    .max(10_000)
    .default(20)
    .describe('With fewer runs than this, the window grows, to a day at most.'),
  silent_after_s: seconds.default(30).describe('A service that does not answer for this long is silent.'),
  outbox_age_s: seconds.default(60).describe('A message that waits this long to be published is old.'),
});
export type AlertRules = z.infer<typeof alertRules>;

export const getAlertRules = operation({
  service: 'confirmer',
  name: 'alert-rules.get',
  access: 'actor',
  input: z.object({}),
  output: alertRules,
  http: { method: 'GET', path: '/v1/alert-rules', summary: 'The thresholds of the alerts' },
});

export const putAlertRules = operation({
  service: 'confirmer',
  name: 'alert-rules.put',
  access: 'operator',
  input: z.object({ body: alertRules }),
  output: alertRules,
  http: { method: 'PUT', path: '/v1/alert-rules', summary: 'Set the thresholds; one left out returns to its default' },
});
