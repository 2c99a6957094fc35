import { z } from 'zod';
import type { TicketStatus } from './ticket-states.ts';

export const RUN_CODE_PREFIX = 'run:';

/** What never changes about a run: one slot of one schedule on one channel. */
export const runSpec = z.object({
  schedule: z.string(),
  schedule_version: z.number().int(),
  slot: z.string(),
  channel: z.string(),
  due_at: z.string(),
  not_after: z.string(),
});
export type RunSpec = z.infer<typeof runSpec>;

/** The name of a slot that the clock brought, such as `20270105T010000Z`. */
export function slotAt(dueAt: Date): string {
  return dueAt.toISOString().replace(/[-:]|\.\d+/g, '');
}

export function runCode({ schedule, slot, channel }: Pick<RunSpec, 'schedule' | 'slot' | 'channel'>): string {
  return `${RUN_CODE_PREFIX}${schedule}:${slot}:${channel}`;
}

export const proofGrade = z.enum(['read_back', 'acknowledged', 'attested']);
export type ProofGrade = z.infer<typeof proofGrade>;

const platformReply = z.object({ status: z.number().int(), body: z.string() });

/** One message as the dispatcher sent it. With no `reply`, nobody knows whether it arrived. */
export const sentPart = z.object({
  key: z.string(),
  payload: z.unknown(),
  /** Of the message as rendered, by which a later attempt knows it again. */
  digest: z.string().optional(),
  /** Set on a part that an earlier attempt sent: the version of the channel at that time. */
  channel_version: z.number().int().optional(),
  sent_at: z.string(),
  reply: platformReply.optional(),
  /** What happened instead of a reply, where that is known. */
  doubt: z.string().optional(),
  /** A reply that left it open whether the message went out, such as a 500. */
  unclear_reply: platformReply.optional(),
});
export type SentPartRecord = z.infer<typeof sentPart>;

export const sendReport = z.object({
  channel_version: z.number().int(),
  content_sha256: z.string(),
  parts: z.array(sentPart),
  /** Why later parts did not go out, if some did not. */
  unsent: z.object({ count: z.number().int(), reason_code: z.string(), reason: z.string() }).optional(),
  /** Whether readers may have something that `parts` does not show, such as an earlier attempt. */
  may_be_live: z.boolean().optional(),
});
export type SendReport = z.infer<typeof sendReport>;

export const partProof = z.object({
  key: z.string(),
  proof: proofGrade,
  platform_id: z.string().optional(),
  url: z.string().optional(),
  record: platformReply,
});
export type PartProof = z.infer<typeof partProof>;

/** What an event of a run says about it. */
export const runFacts = z.object({
  reason_code: z.string().optional(),
  may_be_live: z.boolean().optional(),
  proof: proofGrade.optional(),
  url: z.string().optional(),
  /** Set when a condition was missing, as opposed to an error; `planned` when someone chose so in advance. */
  skip: z.enum(['planned', 'unplanned']).optional(),
  /** On a submission: when the wait for proof ends, and what was sent. */
  deadline: z.string().optional(),
  report: sendReport.optional(),
  /** On a verdict: the parts that are proven. */
  proofs: z.array(partProof).optional(),
  content_sha256: z.string().optional(),
  /** The person on whose word the run was sent again, or accepted. */
  on_word_of: z.string().optional(),
});
export type RunFacts = z.infer<typeof runFacts>;

export const runStatus = z.enum(['PENDING', 'RUNNING', 'SUCCESS', 'FAILED', 'SKIPPED']);
export type RunStatus = z.infer<typeof runStatus>;

/** A run's status is this function of its last event, and is stored nowhere. */
export function runStatusOf(status: TicketStatus, skipped: boolean): RunStatus {
  switch (status) {
    case 'draft':
    case 'dispatched':
      return 'PENDING';
    case 'in_progress':
    case 'submitted':
      return 'RUNNING';
    case 'accepted':
    case 'closed':
      return 'SUCCESS';
    case 'returned':
      return 'FAILED';
    case 'blocked':
    case 'cancelled':
      return skipped ? 'SKIPPED' : 'FAILED';
  }
}
