import { setTimeout as sleep } from 'node:timers/promises';
import { chatError } from '@countersign/channels/bots';
import { PlatformFailure } from './platform.ts';

const WAIT_MS_MAX = 4000;
const COME_BACK_MS = 20_000;

/**
 * Spaces one replica's messages to each person. Past their rate, Feishu refuses calls that still use up its monthly
 * quota, and WeCom drops messages without a word. A long queue is put off, so that it holds up nobody else.
 */
export function pacer(gapMs: number): (user: string) => Promise<void> {
  const freeAt = new Map<string, number>();
  return async (user) => {
    const waitMs = Math.max((freeAt.get(user) ?? 0) - Date.now(), 0);
    if (waitMs > WAIT_MS_MAX) {
      throw new PlatformFailure(chatError('rate_limited', `Messages to ${user} are queuing.`, COME_BACK_MS));
    }
    freeAt.set(user, Date.now() + waitMs + gapMs);
    await sleep(waitMs);
  };
}
