import { z } from 'zod';
import { filledText, name, page, pageQuery } from './fields.ts';
import { operation } from './operation.ts';
import { topic } from './topics.ts';

/** Each has an entry in docs/reference/runbook.md. */
export const ALERT_KINDS = [
  'rate_low',
  'run_failed',
  'run_skipped',
  'run_overdue',
  'run_missed',
  'post_taken_down',
  'schedule_broken',
  'calendar_ending',
  'channel_broken',
  'service_silent',
  'outbox_old',
  'dead_letters',
  'feed_broken',
  'route_broken',
  'monitor_unreachable',
] as const;
export const alertKind = z.enum(ALERT_KINDS);
export type AlertKind = z.infer<typeof alertKind>;

/** What is wrong, as the service that noticed it tells the confirmer. */
export const alertFacts = z.object({
  /** Alerts with one cause are one alert while it fires. Start it with the kind, as in `channel_broken:news`. */
  cause: z.string(),
  kind: alertKind,
  /** What happened and what to do, in plain text. */
  summary: z.string(),
  channel: z.string().optional(),
  schedule: z.string().optional(),
  reason_code: z.string().optional(),
  task_code: z.string().optional(),
  trace_id: z.string().optional(),
});
export type AlertFacts = z.infer<typeof alertFacts>;

/** Notices may repeat and overtake each other, so the latest `at` of a cause decides. */
const stamp = { at: z.iso.datetime(), traceparent: z.string() };
export const alertNotice = z.discriminatedUnion('state', [
  alertFacts.extend({ state: z.literal('firing'), ...stamp }),
  z.object({ state: z.literal('resolved'), cause: z.string(), ...stamp }),
]);
/** Send to it with `raiseAlert` and `resolveAlert` of the messaging library. */
export const alertNoticed = topic('confirmer', 'alert-noticed', alertNotice);

export const alertState = z.enum(['firing', 'resolved']);

export const alertDelivery = z.object({
  route: z.string(),
  about: z.enum(['fired', 'reminder', 'resolved']),
  state: z.enum(['pending', 'delivered', 'failed']).describe('`failed` is still tried again while the alert fires.'),
  channel: z.string().nullable().describe("The channel that took it: the route's own, or a fallback."),
  error: z.string().nullable(),
  at: z.string(),
});
export type AlertDelivery = z.infer<typeof alertDelivery>;

export const alert = z.object({
  id: z.number().int(),
  kind: alertKind,
  state: alertState,
  summary: z.string(),
  channel: z.string().nullable(),
  schedule: z.string().nullable(),
  reason_code: z.string().nullable(),
  task_code: z.string().nullable().describe('The latest run with this cause.'),
  trace_id: z.string().nullable(),
  count: z.number().int().describe('How many runs, or other things, have had this cause.'),
  fired_at: z.string(),
  resolved_at: z.string().nullable(),
  acknowledged_by: z.string().nullable(),
  acknowledged_at: z.string().nullable(),
  silenced_until: z.string().nullable(),
  deliveries: z.array(alertDelivery).describe('The latest message about it on each route.'),
});
export type Alert = z.infer<typeof alert>;

export const listAlerts = operation({
  service: 'confirmer',
  name: 'alerts.list',
  access: 'actor',
  input: z.object({
    query: z.strictObject({ state: alertState.optional(), kind: alertKind.optional(), ...pageQuery }),
  }),
  output: page(alert),
  http: { method: 'GET', path: '/v1/alerts', summary: 'List alerts, newest first' },
});

const params = z.object({ id: z.string().regex(/^\d{1,15}$/, 'must be a number') });

export const getAlert = operation({
  service: 'confirmer',
  name: 'alerts.get',
  access: 'actor',
  input: z.object({ params }),
  output: alert,
  http: { method: 'GET', path: '/v1/alerts/{id}', summary: 'An alert, and where it was delivered' },
});

export const acknowledgeAlert = operation({
  service: 'confirmer',
  name: 'alerts.acknowledge',
  access: 'operator',
  input: z.object({ params }),
  output: alert,
  http: { method: 'POST', path: '/v1/alerts/{id}/acknowledge', summary: 'Take an alert on, which ends its reminders' },
});

export const closeAlert = operation({
  service: 'confirmer',
  name: 'alerts.close',
  access: 'operator',
  input: z.object({ params }),
  output: alert,
  http: {
    method: 'POST',
    path: '/v1/alerts/{id}/resolve',
    summary: 'Resolve an alert by hand; it fires anew if its cause lasts',
  },
});

const silenceScope = {
  kind: alertKind.optional(),
  channel: name.optional(),
  schedule: name.optional(),
};

export const silence = z.object({
  id: z.number().int(),
  kind: alertKind.nullable(),
  channel: z.string().nullable(),
  schedule: z.string().nullable(),
  alert_id: z.number().int().nullable(),
  reason: z.string(),
  created_by: z.string(),
  until: z.string(),
});
export type Silence = z.infer<typeof silence>;

export const createSilence = operation({
  service: 'confirmer',
  name: 'silences.create',
  access: 'operator',
  input: z.object({
    body: z.strictObject({
      alert_id: z.number().int().optional().describe("This alert's cause, also if it resolves and fires again."),
      ...silenceScope,
      duration_s: z.number().int().min(1).max(2_592_000),
      reason: filledText(1000),
    }),
  }),
  output: silence,
  http: {
    method: 'POST',
    path: '/v1/silences',
    summary: 'Send nothing for a while about the alerts that match every field given',
    statuses: [201],
  },
});

export const listSilences = operation({
  service: 'confirmer',
  name: 'silences.list',
  access: 'actor',
  input: z.object({ query: z.strictObject(pageQuery) }),
  output: page(silence),
  http: { method: 'GET', path: '/v1/silences', summary: 'List the silences in force' },
});

export const deleteSilence = operation({
  service: 'confirmer',
  name: 'silences.delete',
  access: 'operator',
  input: z.object({ params }),
  output: z.null(),
  http: { method: 'DELETE', path: '/v1/silences/{id}', summary: 'End a silence', statuses: [204] },
});
