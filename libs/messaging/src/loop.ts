import { Bell } from './bell.ts';
import { isOutage, pause, waitOut } from './outage.ts';
import type { ServiceCore } from './service.ts';

const AFTER_FAULT_MS = 2000;
const EARLY_MS = 5;

export interface Loop {
  /** Cuts a rest short. */
  readonly wake: () => void;
  readonly stopped: Promise<void>;
}

/**
 * Calls `pass` until the service stops. Each pass says how many milliseconds to rest.
 * Outages are waited out, and any other error is logged and tried again.
 */
export function repeat(service: ServiceCore, name: string, pass: () => Promise<number>): Loop {
  const { log, stopping } = service;
  const bell = new Bell();
  stopping.addEventListener('abort', bell.ring);

  async function run(): Promise<void> {
    while (!stopping.aborted) {
      try {
        const restMs = await waitOut(service, pass);
        if (restMs > 0 && !stopping.aborted) await bell.wait(restMs);
      } catch (err) {
        if (isOutage(err)) return log.info({ loop: name }, 'Stopped during an outage');
        service.pulse.noteFault(name);
        log.error({ err, loop: name }, 'A background loop failed and will try again');
        await pause(AFTER_FAULT_MS, stopping);
      }
    }
  }

  // A turn later, so that a pass may refer to the loop that runs it.
  const stopped = Promise.resolve().then(run);
  service.onStop(() => stopped);
  return { wake: bell.ring, stopped };
}

/** A rest that ends on the clock's next multiple of `periodMs`, so that a process wakes once for all of its polls. */
export function untilBeat(periodMs: number): number {
  // A timer may fire a moment early, which must not count as a whole beat to come.
  return periodMs - ((Date.now() + EARLY_MS) % periodMs) + EARLY_MS;
}
