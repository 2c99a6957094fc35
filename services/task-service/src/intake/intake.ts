import { INTAKE_PREFIX, resultsSubject, SOURCE_NAME } from '@countersign/contracts';
import type { Answer, Caller, CommandError } from '@countersign/contracts';
import { handleWithRetries, storeDeadLetter, transact, waitOut, type Unit } from '@countersign/messaging';
import { messageOf } from '@countersign/telemetry';
import type { Directory } from '../actors/directory.ts';
import type { Ledger, Submission } from '../ledger/ledger.ts';
import { refusalOf } from '../rules/read-command.ts';
import type { Tables, TaskService } from '../tables.ts';
import { unpack, type Envelope } from './envelope.ts';

/** One command of a message, or one refusal that needs no ledger. */
type Item = { readonly envelope: Envelope } & ({ readonly submission: Submission } | { readonly answer: Answer });

/** Throws unless this reader may still write. Runs in each of its transactions. */
export type Fence = (unit: Unit<Tables>) => Promise<void>;

/** Refusals that a person may have to mend and replay, unlike a refusal by the rules. */
const SET_ASIDE = new Set(['invalid_command', 'unknown_source', 'internal_error']);

/** Applies broker messages in order. Each command's answer leaves through the outbox, with the command's effect. */
export class Intake {
  readonly #service: TaskService;
  readonly #ledger: Ledger;
  readonly #directory: Directory;

  constructor(service: TaskService, ledger: Ledger, directory: Directory) {
    this.#service = service;
    this.#ledger = ledger;
    this.#directory = directory;
  }

  async take(envelopes: readonly Envelope[], fence: Fence): Promise<void> {
    const service = this.#service;
    const names = new Set(envelopes.map(({ source }) => source).filter((source) => SOURCE_NAME.test(source)));
    const sources = await waitOut(service, () => this.#directory.findAll(names));
    await handleWithRetries(
      service,
      envelopes.flatMap((envelope) => itemsOf(envelope, sources.get(envelope.source))),
      (items) => this.#apply(items, fence),
      (item, error) => {
        const value = 'submission' in item ? item.submission.value : undefined;
        const answer = refusalOf(value, {
          code: 'internal_error',
          message: `It could not be stored: ${messageOf(error)}`,
        });
        return transact(service, (unit) => this.#answer(unit, [{ ...item, answer }], [], fence));
      },
    );
  }

  async #apply(items: readonly Item[], fence: Fence): Promise<void> {
    const submissions = items.flatMap((item) => ('submission' in item ? [item.submission] : []));
    await this.#ledger.apply(submissions, (unit, answers) => this.#answer(unit, items, answers, fence));
  }

  async #answer(unit: Unit<Tables>, items: readonly Item[], applied: readonly Answer[], fence: Fence): Promise<void> {
    const causes = new Map<Envelope, string>();
    let next = 0;
    for (const item of items) {
      const { envelope } = item;
      const answer = 'answer' in item ? item.answer : (applied[next++] as Answer);
      if (SOURCE_NAME.test(envelope.source)) unit.publish(resultsSubject(envelope.source), answer);
      if (answer.error && SET_ASIDE.has(answer.error.code) && !causes.has(envelope))
        causes.set(envelope, answer.error.message);
    }
    // The whole message is kept: sending its good commands again is harmless.
    for (const [{ source, body }, cause] of causes) {
      await storeDeadLetter(this.#service, unit.db, { origin: INTAKE_PREFIX + source, body, cause });
    }
    await fence(unit);
  }
}

function itemsOf(envelope: Envelope, sender: Caller | undefined): Item[] {
  const unpacked = unpack(envelope);
  if ('error' in unpacked) return [{ envelope, answer: refusalOf(undefined, unpacked.error) }];
  const { source, traceparent } = envelope;
  return unpacked.values.map((value) =>
    sender?.kind === 'system'
      ? { envelope, submission: { value, sender, traceparent } }
      : { envelope, answer: refusalOf(value, unknownSource(source)) },
  );
}

function unknownSource(source: string): CommandError {
  return { code: 'unknown_source', message: `"${source}" is no actor of kind system. Have an admin create it.` };
}
