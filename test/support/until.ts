import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `probe` gives something truthy without throwing, and returns that. */
export async function until<Value>(
  probe: () => Value | Promise<Value>,
  patienceMs = 60_000,
): Promise<NonNullable<Value>> {
  const deadline = Date.now() + patienceMs;
  for (let waitMs = 10; ; waitMs = Math.min(waitMs * 1.5, 250)) {
    let cause: unknown;
    try {
      const value = await probe();
      if (value) return value;
    } catch (error) {
      cause = error;
    }
    if (Date.now() > deadline) throw new Error(`Still not true after ${patienceMs} ms: ${probe.toString()}`, { cause });
    await sleep(waitMs);
  }
}
