import { hash } from 'node:crypto';
import { explainError, type ChannelError, type CurrentChannel } from '@countersign/channels';
import type { ReadyContent, ReceiptCommand, RunFacts, RunSpec, SentPartRecord } from '@countersign/contracts';

const TRIES_MAX = 8;
const RESENDS_MAX = 3;
const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 60_000;
/** A resend must also arrive inside the platform's window. */
const RESEND_MARGIN_MS = 60_000;

/** What an attempt has committed, and so all that a successor knows of it. */
export interface Progress {
  /** The version of the channel that the first intent was recorded under. */
  readonly channelVersion?: number;
  /** Intents, in order. The last one may lack its reply: that request may or may not have been made. */
  readonly parts: readonly SentPartRecord[];
  /** Tries of the current part that ended without a reply, or in a refusal that may pass. */
  readonly tries: number;
  /** The receipt that ends the attempt. Once it is saved, nothing more is sent. */
  readonly ending?: Ending;
}

export type Ending = Pick<ReceiptCommand, 'action' | 'reason' | 'evidence_ref' | 'facts'>;

/** Why an attempt sends no more. */
export interface Stop {
  readonly reason_code: string;
  readonly reason: string;
  readonly skip?: RunFacts['skip'];
}

/** The same for every attempt, so that a platform which dedupes on it can. */
export function partKey(taskCode: string, index: number): string {
  return hash('sha256', `${taskCode} ${index}`).slice(0, 32);
}

/** The condition that is missing for a send, if one is. */
export function obstacle(run: RunSpec, channel: CurrentChannel | undefined, now: Date): Stop | undefined {
  if (!channel?.enabled) {
    const reason = channel
      ? `The channel "${run.channel}" is disabled. Enable it, then dispatch the run again.`
      : `The channel "${run.channel}" has been deleted. Save it again, or take it out of the schedule.`;
    return { reason_code: 'channel_not_configured', reason, skip: 'unplanned' };
  }
  if (now.toISOString() <= run.not_after) return undefined;
  const reason = `It was due at ${run.due_at}, and too late after ${run.not_after}. Trigger the schedule to post now.`;
  return { reason_code: 'too_late', reason, skip: 'unplanned' };
}

export function stopFor(error: ChannelError): Stop {
  return { reason_code: error.code, reason: explainError(error) };
}

/** Whether a part in doubt may go again: only while the platform promises to ignore a repeat of its key. */
export function mayResend({ sent_at }: SentPartRecord, tries: number, resendWindowMs: number, now: Date): boolean {
  return tries <= RESENDS_MAX && now.getTime() < Date.parse(sent_at) + resendWindowMs - RESEND_MARGIN_MS;
}

/** When to try again after an error that may pass; undefined to give up. Waiting for a rate limit uses up no tries. */
export function retryAt(error: ChannelError, tries: number, run: RunSpec, now: Date): Date | undefined {
  if (error.class !== 'retry' || (tries >= TRIES_MAX && error.code !== 'rate_limited')) return undefined;
  const at = new Date(now.getTime() + (error.retryAfterMs ?? Math.min(FIRST_WAIT_MS * 2 ** tries, LONGEST_WAIT_MS)));
  return at.toISOString() <= run.not_after ? at : undefined;
}

/** `blocked` always means that nothing went out; once anything may have, the confirmer judges. */
export function blockFor({ reason, reason_code, skip }: Stop): Ending {
  return { action: 'block', reason, facts: { reason_code, skip } };
}

export function submissionOf(
  { content_sha256 }: ReadyContent,
  { version, confirm }: Pick<CurrentChannel, 'version' | 'confirm'>,
  parts: readonly SentPartRecord[],
  unsent: (Stop & { count: number }) | undefined,
  now: Date,
): Ending {
  const report = {
    channel_version: version,
    content_sha256,
    parts: [...parts],
    unsent: unsent && { count: unsent.count, reason_code: unsent.reason_code, reason: unsent.reason },
  };
  const deadline = new Date(now.getTime() + confirm.timeout_s * 1000).toISOString();
  return { action: 'submit', evidence_ref: `sha256:${content_sha256}`, facts: { deadline, report } };
}
