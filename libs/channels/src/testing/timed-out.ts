import { vi } from 'vitest';

/** Holds the timers of `request` until it has arrived, then lets `ms` pass, so that it cannot time out on its way. */
export async function timedOutAfter<Result>(
  arrived: Promise<unknown>,
  ms: number,
  request: () => Promise<Result>,
): Promise<Result> {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const result = request();
  try {
    await Promise.race([arrived, result]);
    vi.advanceTimersByTime(ms);
  } finally {
    vi.useRealTimers();
  }
  return result;
}
