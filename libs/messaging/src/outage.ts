import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '@countersign/contracts';
import { isDatabaseOutage } from '@countersign/database';
import type { Logger } from '@countersign/telemetry';

const FIRST_WAIT_MS = 50;
const LONGEST_WAIT_MS = 2000;
/** With the waits above, about twice a minute. */
const TRIES_PER_WARNING = 15;

/** The broker or another service is away. */
export class Unavailable extends Refusal {
  constructor(what: string, cause?: unknown) {
    super(503, 'unavailable', `${what} is not answering. The same request is safe to send again.`);
    this.cause = cause;
  }
}

/** An outage says nothing about the work in hand: it is waited out, and never counts against a message or job. */
export function isOutage(error: unknown): boolean {
  return error instanceof Refusal ? error.status === 503 || error.status === 429 : isDatabaseOutage(error);
}

/** Undefined if the work meets an outage, for a caller that has to go on without it. */
export function unlessAway<Result>(work: Promise<Result>): Promise<Result | undefined> {
  return work.catch((error: unknown) => {
    if (!isOutage(error)) throw error;
    return undefined;
  });
}

/** Marks whatever goes wrong in a call to the broker as an outage. */
export function viaBroker<Result>(call: Promise<Result>): Promise<Result> {
  return call.catch((cause: unknown) => {
    throw new Unavailable('NATS', cause);
  });
}

export interface Patience {
  readonly log: Logger;
  readonly stopping: AbortSignal;
}

/** Repeats `attempt` for as long as it meets outages. Once `stopping` fires, it throws the outage instead. */
export async function waitOut<Result>({ log, stopping }: Patience, attempt: () => Promise<Result>): Promise<Result> {
  for (let tries = 0; ; tries++) {
    try {
      return await attempt();
    } catch (err) {
      if (!isOutage(err) || stopping.aborted) throw err;
      if (tries % TRIES_PER_WARNING === 3) log.warn({ err }, 'Waiting for an outage to end; no work is lost');
      await pause(Math.min(FIRST_WAIT_MS * 2 ** tries, LONGEST_WAIT_MS), stopping);
    }
  }
}

/** Sleeps, but no longer than until `signal` fires. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  try {
    await sleep(ms, undefined, { signal });
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}
