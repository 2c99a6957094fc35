import { z } from 'zod';
import { taskCode } from './commands.ts';
import { filledText, instant, name } from './fields.ts';
import { sourcePassage } from './knowledge.ts';
import { operation } from './operation.ts';
import { post, rendering, writing } from './posts.ts';
import { partProof, runSpec, runStatus, sendReport } from './run-facts.ts';
import { contentSpec, scheduleSettings } from './schedules.ts';

export const DRY_RUN_TIMEOUT_S = 280;

/** Why there is no post. With `skip` a condition is missing; without, something failed. */
export const noPost = z.object({
  code: z.string(),
  reason: z.string(),
  skip: z.enum(['planned', 'unplanned']).optional(),
});
export type NoPost = z.infer<typeof noPost>;

const channels = z.array(z.string());

export const revisionText = z.object({ channels, post, writing: writing.optional() });
export type RevisionText = z.infer<typeof revisionText>;

/** What a slot says on each of its channels. It never changes. */
export const revision = z.object({
  schedule: z.string(),
  slot: z.string(),
  revision: z.number().int(),
  schedule_version: z.number().int(),
  content_sha256: z.string(),
  texts: z.array(revisionText),
  skipped: z.array(noPost.extend({ channels })),
  editor: z.string().nullable().describe('The person who made it from the revision before.'),
  review: z.string().nullable().describe('The code of its review ticket.'),
  created_at: z.string(),
});
export type Revision = z.infer<typeof revision>;

export const slotState = z.enum(['writing', 'in_review', 'ready', 'stopped']);
export type SlotState = z.infer<typeof slotState>;

export const slotParams = z.object({ schedule: name, slot: filledText(200) });

export const getContent = operation({
  service: 'generator',
  name: 'content.get',
  access: 'actor',
  input: z.object({ params: slotParams }),
  output: z.object({
    state: slotState,
    no_post: noPost.nullable(),
    revisions: z.array(revision).describe('Newest first.'),
  }),
  http: {
    method: 'GET',
    path: '/v1/content/{schedule}/{slot}',
    summary: "A slot's revisions, for operators and its reviewers",
  },
});

export const dryRun = operation({
  service: 'generator',
  name: 'content.dry_run',
  access: 'operator',
  input: z.object({
    params: z.object({ id: name }),
    body: z
      .strictObject({
        due_at: instant.optional().describe('By default the next due time, or now.'),
        settings: scheduleSettings.optional().describe('To try in place of what is saved.'),
      })
      .default({}),
  }),
  output: z.object({
    due_at: z.string(),
    items: z.array(
      rendering.omit({ error: true }).extend({
        outcome: z.enum(['would_send', 'would_skip', 'would_fail']),
        reason_code: z.string().nullable(),
        reason: z.string().nullable(),
        post: post.nullable(),
        writing: writing.nullable(),
      }),
    ),
    passages: z.array(sourcePassage),
  }),
  http: {
    method: 'POST',
    path: '/v1/schedules/{id}/dry-run',
    summary: "Write a slot and show each channel's result; send nothing",
  },
  timeoutMs: (DRY_RUN_TIMEOUT_S + 10) * 1000,
});
export type DryRun = z.infer<typeof dryRun.output>;

export const provenance = z.object({
  task_code: z.string(),
  run: runSpec,
  status: runStatus,
  url: z.string().nullable(),
  trace_id: z.string(),
  template: contentSpec.pick({ title: true, template: true }).extend({ version: z.number().int() }),
  content: revision.omit({ texts: true, skipped: true }).extend({ post, writing: writing.nullable() }).nullable(),
  passages: z.array(sourcePassage),
  approval: z.object({ task_code: z.string(), by: z.string(), at: z.string() }).nullable(),
  receipt: sendReport.nullable().describe("What was sent, with the platform's replies."),
  proofs: z.array(partProof).describe("The platform's record, as it was read back."),
});
export type Provenance = z.infer<typeof provenance>;

export const getProvenance = operation({
  service: 'generator',
  name: 'content.provenance',
  access: 'operator',
  input: z.object({
    query: z
      .strictObject({ url: filledText(2000).trim().optional(), task_code: taskCode.optional() })
      .refine(({ url, task_code }) => !url !== !task_code, "Give either url or a run's task_code"),
  }),
  output: provenance,
  http: { method: 'GET', path: '/v1/provenance', summary: 'Where a post came from, by its live address or its run' },
});

/** The code of the latest run that was proven at this address. */
export const findRunByUrl = operation({
  service: 'task-service',
  name: 'runs.by_url',
  access: 'service',
  input: z.object({ url: z.string() }),
  output: z.string().nullable(),
});
