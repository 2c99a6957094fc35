import { z } from 'zod';
import { page, pageQuery } from './fields.ts';
import { operation } from './operation.ts';

export const alertState = z.enum(['firing', 'resolved']);

export const alert = z.object({
  id: z.number().int(),
  kind: z.string(),
  state: alertState,
  summary: z.string(),
  channel: z.string().nullable(),
  schedule: z.string().nullable(),
  reason_code: z.string().nullable(),
  task_code: z.string().nullable().describe('The latest run with this cause.'),
  trace_id: z.string().nullable(),
  count: z.number().int(),
  fired_at: z.string(),
  resolved_at: z.string().nullable(),
});
export type Alert = z.infer<typeof alert>;

export const listAlerts = operation({
  service: 'confirmer',
  name: 'alerts.list',
  access: 'actor',
  input: z.object({ query: z.strictObject({ state: alertState.optional(), ...pageQuery }) }),
  output: page(alert),
  http: { method: 'GET', path: '/v1/alerts', summary: 'List alerts, newest first' },
});
