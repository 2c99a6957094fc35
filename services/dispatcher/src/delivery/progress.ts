import { hash } from 'node:crypto';
import { explainError, type ChannelError, type CurrentChannel } from '@countersign/channels';
import type { ReceiptCommand, RunFacts, RunSpec, SentPartRecord } from '@countersign/contracts';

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
  /** On a "send again", the parts of earlier attempts that are proven, and so do not go again. */
  readonly kept?: readonly SentPartRecord[];
  /** The next part, made ready while it waits for its turn. */
  readonly prepared?: unknown;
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

/**
 * Follows from the run alone, so that a post can be looked up even when the record of its send is lost. Only a person's
 * "send again" changes it, since a platform would drop the repeat and still answer OK.
 */
export function partKey(taskCode: string, index: number, resentAfterSeq?: number): string {
  return hash('sha256', [taskCode, index, resentAfterSeq ?? []].flat().join(' ')).slice(0, 32);
}

export function digestOf(message: unknown): string {
  return hash('sha256', JSON.stringify(message)).slice(0, 16);
}

/** The messages that none of these parts has delivered. Two equal messages need two parts. */
export function undelivered(messages: readonly unknown[], kept: readonly SentPartRecord[]): readonly unknown[] {
  if (kept.length === 0) return messages;
  const digests = kept.map(({ digest }) => digest);
  return messages.filter((message) => {
    const index = digests.indexOf(digestOf(message));
    if (index >= 0) digests.splice(index, 1);
    return index < 0;
  });
}

export function isPause({ reason_code }: Pick<RunFacts, 'reason_code'>): boolean {
  return reason_code === 'paused';
}

/** Why a channel sends nothing for now, if so. A pause is chosen in advance, so it raises no alert. */
export function pauseOf({ id, paused, all_paused }: CurrentChannel): Stop | undefined {
  const pause = all_paused ?? paused;
  if (!pause) return undefined;
  const what = all_paused ? 'all sending' : `the channel "${id}"`;
  const reason = `${pause.by} paused ${what}${pause.reason ? ` (${pause.reason})` : ''}. Resume it to go on.`;
  return { reason_code: 'paused', reason, skip: 'planned' };
}

/** The condition that is missing for a send, if one is. */
export function obstacle(run: RunSpec, channel: CurrentChannel | undefined, now: Date): Stop | undefined {
  if (!channel?.enabled) {
    const reason = channel
      ? `The channel "${run.channel}" is disabled. Enable it, then send the run again.`
      : `The channel "${run.channel}" has been deleted. Save it again, or take it out of the schedule.`;
    return { reason_code: 'channel_not_configured', reason, skip: 'unplanned' };
  }
  if (now.toISOString() <= run.not_after) return pauseOf(channel);
  const reason = `It was due at ${run.due_at}, and too late after ${run.not_after}. Send it again if it is still wanted.`;
  return { reason_code: 'too_late', reason, skip: 'unplanned' };
}

export function stopFor(error: ChannelError): Stop {
  return { reason_code: error.code, reason: explainError(error) };
}

/** Whether a part in doubt may go again: only while the platform promises to ignore a repeat of its key. */
export function mayResend({ sent_at }: SentPartRecord, tries: number, resendWindowMs: number, now: Date): boolean {
  return tries <= RESENDS_MAX && now.getTime() < Date.parse(sent_at) + resendWindowMs - RESEND_MARGIN_MS;
}

/** When to try again after an error that may pass; undefined to give up. A rate limit is waited out. */
export function retryAt(error: ChannelError, tries: number, run: RunSpec, now: Date): Date | undefined {
  if (error.class !== 'retry' || (tries >= TRIES_MAX && error.code !== 'rate_limited')) return undefined;
  const at = new Date(now.getTime() + (error.retryAfterMs ?? Math.min(FIRST_WAIT_MS * 2 ** tries, LONGEST_WAIT_MS)));
  return at <= new Date(run.not_after) ? at : undefined;
}
