import { SOURCE_NAME, type Answer, type Caller, type CommandError } from '@countersign/contracts';
import { handleWithRetries, transact, waitOut, type Unit } from '@countersign/messaging';
import { messageOf } from '@countersign/telemetry';
import type { Directory } from '../actors/directory.ts';
import type { Ledger, Submission } from '../ledger/ledger.ts';
import { refusalOf } from '../rules/read-command.ts';
import type { Tables, TaskService } from '../tables.ts';
import { sendAnswers, type Answered } from './answers.ts';
import { unpack, type Envelope } from './envelope.ts';
import { queueOf, type Parking, type Queued } from './parking.ts';

export interface IntakeParts {
  readonly service: TaskService;
  readonly ledger: Ledger;
  readonly directory: Directory;
}

/** One command of a message, with its sender or with a refusal that needs no ledger. */
type Item = { readonly envelope: Envelope; readonly value: unknown } & (Submission | { readonly error: CommandError });

/** Fails the transaction unless this reader may still write. */
export type Fence = (unit: Unit<Tables>) => void;

/** A batch held a receipt, then its ticket's dispatch, then receipts that must not overtake the first. */
class Overtaken extends Error {
  readonly by: readonly Item[];

  constructor(by: readonly Item[]) {
    super('A parked receipt was overtaken');
    this.by = by;
  }
}

/** Applies broker messages in order. Each command's answer leaves through an outbox, with the command's effect. */
export class Intake {
  readonly #parts: IntakeParts;
  readonly #parking: Parking;
  readonly #fence: Fence;

  constructor(parts: IntakeParts, parking: Parking, fence: Fence) {
    this.#parts = parts;
    this.#parking = parking;
    this.#fence = fence;
  }

  async take(envelopes: readonly Envelope[]): Promise<void> {
    const { service, directory } = this.#parts;
    const names = new Set(envelopes.map(({ source }) => source).filter((source) => SOURCE_NAME.test(source)));
    const sources = await waitOut(service, () => directory.findAll(names));
    await handleWithRetries(
      service,
      envelopes.flatMap((envelope) => itemsOf(envelope, sources.get(envelope.source))),
      (items) => this.#apply(items, this.#behindParked(items)),
      ({ envelope, value }, cause) => {
        const error: CommandError = { code: 'internal_error', message: `It could not be stored: ${messageOf(cause)}` };
        return transact(service, (unit) => this.#settle(unit, [{ envelope, value, error }], new Set(), []));
      },
    );
  }

  /** A dispatch never waits, since it is what the parked receipts wait for. */
  #behindParked(items: readonly Item[]): Set<Item> {
    if (this.#parking.isEmpty) return new Set();
    return new Set(items.filter((item) => mayPark(item) && this.#parking.has(queueOf(queued(item)))));
  }

  async #apply(items: readonly Item[], held: ReadonlySet<Item>): Promise<void> {
    const submissions = items.filter((item): item is Item & Submission => 'sender' in item && !held.has(item));
    try {
      await this.#parts.ledger.apply(submissions, (unit, answers) => this.#settle(unit, items, held, answers));
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error;
      await this.#apply(items, new Set([...held, ...error.by]));
    }
  }

  /** Answers or parks each item. `Overtaken` has the batch rolled back, and tried again with more of it held. */
  async #settle(
    unit: Unit<Tables>,
    items: readonly Item[],
    held: ReadonlySet<Item>,
    applied: readonly Answer[],
  ): Promise<void> {
    const [answered, parked]: [Answered[], Queued[]] = [[], []];
    const waiting = new Set<string>();
    const overtakers: Item[] = [];
    let next = 0;
    for (const item of items) {
      const answer = held.has(item) ? undefined : 'error' in item ? refusalOf(item.value, item.error) : applied[next++];
      if (!answer || (answer.error?.code === 'task_not_found' && mayPark(item) && !this.#parking.isFull)) {
        parked.push(queued(item));
        waiting.add(queueOf(queued(item)));
      } else if (waiting.size > 0 && mayPark(item) && waiting.has(queueOf(queued(item)))) overtakers.push(item);
      else answered.push({ envelope: item.envelope, answer });
    }
    if (overtakers.length > 0) throw new Overtaken(overtakers);

    await this.#parking.park(unit, parked);
    await this.#parking.unpark(unit, items.filter(({ envelope }) => envelope.parkedId !== undefined).map(queued));
    await sendAnswers(unit, answered);
    this.#fence(unit);
  }
}

/** Whether it is a receipt from a known source that has not waited yet. */
function mayPark(item: Item): boolean {
  const { type, task_code } = (item.value ?? {}) as Record<string, unknown>;
  return (
    'sender' in item && item.envelope.parkedId === undefined && type === 'receipt' && typeof task_code === 'string'
  );
}

function queued({ envelope, value }: Item): Queued {
  return { envelope, value, task_code: (value as { task_code: string }).task_code };
}

function itemsOf(envelope: Envelope, sender: Caller | undefined): Item[] {
  const unpacked = unpack(envelope);
  if ('error' in unpacked) return [{ envelope, value: undefined, error: unpacked.error }];
  const { source, traceparent } = envelope;
  return unpacked.values.map((value) =>
    sender?.kind === 'system'
      ? { envelope, value, sender, traceparent }
      : { envelope, value, error: unknownSource(source) },
  );
}

function unknownSource(source: string): CommandError {
  return { code: 'unknown_source', message: `"${source}" is no actor of kind system. Have an admin create it.` };
}
