import { setTimeout as sleep } from 'node:timers/promises';
import type { Child } from './child.ts';

const BACKOFF_MIN_MS = 100;
const BACKOFF_MAX_MS = 10_000;
/** A child that lived this long was not in a crash loop, so its backoff starts over. */
const STEADY_MS = 30_000;

/** Starts the child again whenever it dies, until `stopping`. */
export function supervise(child: Child, stopping: AbortSignal, say: (line: string) => void): void {
  let backoffMs = BACKOFF_MIN_MS;
  let startedAt = performance.now();

  async function restart(): Promise<void> {
    if (performance.now() - startedAt > STEADY_MS) backoffMs = BACKOFF_MIN_MS;
    for (;;) {
      await sleep(backoffMs, undefined, { ref: false });
      if (stopping.aborted) return;
      backoffMs = Math.min(backoffMs * 2, BACKOFF_MAX_MS);
      try {
        await child.start();
        startedAt = performance.now();
        return say(`${child.name} is running again.`);
      } catch (error) {
        if (!stopping.aborted) say((error as Error).message);
      }
    }
  }

  child.on('died', (how) => {
    if (stopping.aborted) return;
    say(`${child.name} ended (${how}); starting it again. Its log is ${child.log.path}`);
    void restart();
  });
}
