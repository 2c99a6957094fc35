import { repeat, repeatAsLeader } from '@countersign/messaging';
import type { Broker, Envelope } from './envelope.ts';
import { Intake, type Fence, type IntakeParts } from './intake.ts';
import { Parking, parkSeconds } from './parking.ts';

const LOOK_FOR_DISPATCHES_MS = 200;
const WHILE_NOTHING_IS_PARKED_MS = 2000;

/** One replica's turn at reading a broker. */
export interface Turn {
  readonly isOurs: () => boolean;
  /** Resolves once the messages are applied or parked, and committed. */
  readonly take: (envelopes: readonly Envelope[]) => Promise<void>;
}

/**
 * Runs `read` on one replica at a time, which keeps each source's commands in the order sent, and lets parked
 * receipts in between its batches. `read` says how many milliseconds to rest before it is called again.
 */
export function readAsLeader(parts: IntakeParts, broker: Broker, read: (turn: Turn) => Promise<number>): void {
  const { service } = parts;
  const waitS = parkSeconds();
  let lead: { readonly isOurs: () => boolean; readonly fence: Fence; parking?: Parking } | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  /** One at a time. After a failure the parked receipts are counted anew, since the commit may have happened. */
  function inTurn<Result>(
    ours: NonNullable<typeof lead>,
    work: (intake: Intake, parking: Parking) => Promise<Result>,
  ): Promise<Result> {
    const result = queue.then(async () => {
      ours.parking ??= await Parking.load(service.sql, broker);
      return work(new Intake(parts, ours.parking, ours.fence), ours.parking);
    });
    queue = result.catch(() => (ours.parking = undefined));
    return result;
  }

  const releasing = repeat(service, `parked ${broker} receipts`, async () => {
    if (!lead?.isOurs()) return WHILE_NOTHING_IS_PARKED_MS;
    return inTurn(lead, async (intake, parking) => {
      if (parking.isEmpty) return WHILE_NOTHING_IS_PARKED_MS;
      const startedAt = Date.now();
      const due = await parking.due(service.sql, waitS);
      // However much is parked, looking takes a small share of the reader's time.
      if (due.length === 0) return Math.max(LOOK_FOR_DISPATCHES_MS, 10 * (Date.now() - startedAt));
      await intake.take(due);
      return 0;
    });
  });

  repeatAsLeader(service, broker === 'nats' ? 'intake' : `${broker} intake`, (lease, epoch) => {
    const isOurs = (): boolean => lease.epoch === epoch;
    const ours = (lead = { isOurs, fence: (unit) => lease.fence(unit, epoch) });
    releasing.wake();
    const take = (envelopes: readonly Envelope[]): Promise<void> =>
      inTurn(ours, async (intake, parking) => {
        const wasEmpty = parking.isEmpty;
        await intake.take(envelopes);
        if (wasEmpty && !parking.isEmpty) releasing.wake();
      });
    return read({ isOurs, take });
  });
}
