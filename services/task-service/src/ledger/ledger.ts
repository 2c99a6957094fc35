import type { Answer, Caller, Command } from '@countersign/contracts';
import { isUniqueViolation } from '@countersign/database';
import { transact, type Unit } from '@countersign/messaging';
import type { Directory } from '../actors/directory.ts';
import { unknownActor } from '../rules/parties.ts';
import { readCommand, refusalOf } from '../rules/read-command.ts';
import type { Tables, TaskService } from '../tables.ts';
import { announceRun, publishEvent } from './announce.ts';
import { Batch, type NewEvent } from './batch.ts';
import { Heads } from './heads.ts';
import { writeBatch } from './write.ts';

/** Each lost race leaves one more of the batch's tickets in place, so a few tries are enough. */
const CREATION_RACES_MAX = 20;

/** A command as it came, unchecked. */
export interface Submission {
  readonly value: unknown;
  readonly sender: Caller;
  /** The transport's trace context. The command's own comes first. */
  readonly traceparent?: string;
}

/** More work for the same transaction, such as checking a lease or sending the answers. It may run more than once. */
export type BeforeCommit = (unit: Unit<Tables>, answers: readonly Answer[]) => Promise<void> | void;

/** The one write path. Every command, from any interface, goes through `apply`. */
export class Ledger {
  readonly #service: TaskService;
  readonly #directory: Directory;
  readonly #heads = new Heads();

  constructor(service: TaskService, directory: Directory) {
    this.#service = service;
    this.#directory = directory;
  }

  /** Answers the submissions in order, in one transaction. */
  async apply(submissions: readonly Submission[], beforeCommit?: BeforeCommit): Promise<Answer[]> {
    const read = submissions.map(({ value, sender, traceparent }) => ({
      sender,
      traceparent,
      ...readCommand(value, sender),
    }));
    const commands = read.flatMap((entry) => ('command' in entry ? [entry.command] : []));
    const actors = await this.#directory.findAll(namesIn(commands));
    const isActor = (id: string): boolean => actors.has(id);

    return this.#outlastRaces(async (unit) => {
      const heads = await this.#heads.lock(
        unit.db,
        commands.map(({ task_code }) => task_code),
      );
      const batch = new Batch(heads, this.#service.tracer);
      const now = new Date().toISOString();
      const answers = read.map((entry): Answer => {
        if ('answer' in entry) return entry.answer;
        const { command, sender } = entry;
        const id = command.actor ?? sender.id;
        const [actor, via] = id === sender.id ? [sender, null] : [actors.get(id), sender.id];
        if (!actor) return refusalOf(command, unknownActor(id));
        return batch.answer(command, { actor, via, now, isActor }, command.traceparent ?? entry.traceparent);
      });
      await writeBatch(unit.db, batch);
      for (const { head, event, span } of batch.events) {
        publishEvent(unit, event, span.traceparent);
        if (head.state.fields.run) announceRun(unit, head.state.fields.run, event, span.traceparent);
      }
      await beforeCommit?.(unit, answers);
      unit.afterCommit(() => {
        this.#heads.keep(heads.values());
        for (const entry of batch.events) this.#report(entry);
      });
      return answers;
    });
  }

  async #outlastRaces(work: (unit: Unit<Tables>) => Promise<Answer[]>): Promise<Answer[]> {
    for (let races = 0; ; races++) {
      try {
        return await transact(this.#service, work);
      } catch (error) {
        if (!isUniqueViolation(error) || races === CREATION_RACES_MAX) throw error;
      }
    }
  }

  #report({ head, event, span }: NewEvent): void {
    span.end();
    const { task_code, trace_id, seq, action, to_status: status } = event;
    // The ledger is a ticket's log. A run's start and end are logged too, to line up with the other services' lines.
    const level = head.state.fields.run && action !== 'start' && action !== 'submit' ? 'info' : 'debug';
    this.#service.log[level]({ task_code, trace_id, seq, status }, 'Recorded an event');
  }
}

/** Every actor whom the rules may ask about. */
function namesIn(commands: readonly Command[]): Set<string> {
  const names = new Set<string | undefined>();
  for (const { actor, executor, acceptor } of commands) names.add(actor).add(executor).add(acceptor);
  names.delete(undefined);
  return names as Set<string>;
}
