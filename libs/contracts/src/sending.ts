import { z } from 'zod';
import { pause } from './channels.ts';
import { filledText, instant } from './fields.ts';
import { operation } from './operation.ts';

/** What holds for every channel at once. */
export const sending = z.object({
  paused: pause.nullable(),
  restored_at: z
    .string()
    .nullable()
    .describe('Unproven runs due before this are only looked up, since they may have gone out after the backup.'),
  config_cache: z
    .object({ hits: z.number().int(), misses: z.number().int(), hit_rate: z.number().nullable() })
    .describe('Reads of channel configs, since the start of the replica that answers.'),
});
export type Sending = z.infer<typeof sending>;

export const getSending = operation({
  service: 'dispatcher',
  name: 'sending.get',
  access: 'actor',
  input: z.object({}),
  output: sending,
  http: { method: 'GET', path: '/v1/sending', summary: 'Whether all sending is paused' },
});

export const pauseSending = operation({
  service: 'dispatcher',
  name: 'sending.pause',
  access: 'operator',
  input: z.object({
    body: z
      .strictObject({
        reason: filledText(500).optional(),
        restored_at: instant.optional().describe('When a backup was restored. Needs an admin, and outlasts the pause.'),
      })
      .prefault({}),
  }),
  output: sending,
  http: { method: 'POST', path: '/v1/sending/pause', summary: 'Send nothing more on any channel' },
});

export const resumeSending = operation({
  service: 'dispatcher',
  name: 'sending.resume',
  access: 'operator',
  input: z.object({}),
  output: sending,
  http: { method: 'POST', path: '/v1/sending/resume', summary: 'End the pause; runs that are still in time go on' },
});
