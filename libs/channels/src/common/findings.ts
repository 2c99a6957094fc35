import type { Finding, Reply } from '../adapter.ts';
import { errorOf, judge, type Answer, type Envelope } from './answer.ts';
import { chatError } from './causes.ts';

const CLOCK_SKEW_MS = 5 * 60_000;

/** The finding on a platform that keeps no record to ask: its reply to the send is all there will ever be. */
export function findingFromReply(envelope: Envelope, reply: Reply | undefined): Finding {
  if (!reply) {
    const message = `${envelope.platform}’s reply was lost, and it offers no way to look a message up.`;
    return { kind: 'failed', error: chatError('no_reply', message), mayBeLive: true };
  }
  const answer = judge(envelope, reply);
  if (answer.kind === 'ok') return { kind: 'proven', proof: 'acknowledged', record: reply };
  return { kind: 'failed', error: answer.error, mayBeLive: answer.kind !== 'refused', record: reply };
}

/**
 * For a send whose answer names no message. Unless that was a refusal, `search` goes through the chat from a time in
 * Unix seconds. Not finding the message proves nothing: its request may still land.
 */
export async function searchUnlessRefused(
  envelope: Envelope,
  answer: Answer | undefined,
  sentAt: Date,
  search: (since: string) => Promise<Finding | undefined>,
): Promise<Finding> {
  if (answer?.kind === 'refused')
    return { kind: 'failed', error: answer.error, mayBeLive: false, record: answer.reply };
  const found = await search(String(Math.floor((sentAt.getTime() - CLOCK_SKEW_MS) / 1000)));
  return found ?? { kind: 'pending', error: answer && errorOf(envelope, answer) };
}

export function takenDown(message: string, record: Reply): Finding {
  return { kind: 'failed', error: chatError('post_taken_down', message), mayBeLive: false, record };
}

export function notAsSent(what: string, record: Reply): Finding {
  const error = chatError('content_mismatch', `${what} is not what was sent.`);
  return { kind: 'failed', error, mayBeLive: true, record };
}
