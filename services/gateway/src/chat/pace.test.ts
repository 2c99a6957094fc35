import { expect, it } from 'vitest';
import { chatError } from '@countersign/channels/bots';
import { retryWaitMs } from './pace.ts';

const MINUTE = 60_000;

it.each([
  ['platform_busy', undefined, 0, 1000],
  ['platform_busy', undefined, 10 * MINUTE, MINUTE],
  ['platform_busy', undefined, 50 * MINUTE, undefined],
  ['rate_limited', undefined, 10 * MINUTE, 20_000],
  ['rate_limited', 45_000, 0, 45_000],
  ['rate_limited', 30 * MINUTE, 40 * MINUTE, undefined],
  ['not_in_chat', undefined, 0, undefined],
] as const)('after %s, asked to wait %s ms, work aged %s ms waits %s ms', (code, asked, ageMs, waitMs) => {
  expect(retryWaitMs(chatError(code, 'It failed.', asked), ageMs)).toBe(waitMs);
});
