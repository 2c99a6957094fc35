import { setTimeout as sleep } from 'node:timers/promises';
import { chatError, type ChannelError } from '@countersign/channels/bots';
import { PlatformFailure } from './platform.ts';

const WAIT_MS_MAX = 4000;
/** Within Feishu's hour of remembering a send's key, so that no retry makes a second message. */
const RETRY_FOR_MS = 50 * 60_000;
const BACKOFF_MS = { min: 1000, max: 60_000, maxInQueue: 20_000 };

/**
 * Spaces one replica's messages to each person. Past their rate, Feishu refuses calls that still use up its monthly
 * quota, and WeCom drops messages without a word. A long queue is put off, so that it holds up nobody else.
 */
export function pacer(gapMs: number): (user: string) => Promise<void> {
  const freeAt = new Map<string, number>();
  return async (user) => {
    const waitMs = Math.max((freeAt.get(user) ?? 0) - Date.now(), 0);
    if (waitMs > WAIT_MS_MAX) {
      throw new PlatformFailure(chatError('rate_limited', `Messages to ${user} are queuing.`));
    }
    freeAt.set(user, Date.now() + waitMs + gapMs);
    await sleep(waitMs);
  };
}

/** How long work of this age waits after a failure: never less than the platform asked. Undefined to give up. */
export function retryWaitMs({ class: kind, code, retryAfterMs = 0 }: ChannelError, ageMs: number): number | undefined {
  const longest = code === 'rate_limited' ? BACKOFF_MS.maxInQueue : BACKOFF_MS.max;
  const waitMs = Math.max(Math.min(ageMs, longest), BACKOFF_MS.min, retryAfterMs);
  return kind === 'retry' && ageMs + waitMs <= RETRY_FOR_MS ? waitMs : undefined;
}
