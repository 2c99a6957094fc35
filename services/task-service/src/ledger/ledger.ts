import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql } from 'kysely';
import type { Answer, Caller, Command, TicketPolicy } from '@countersign/contracts';
import { brokeConstraint, HOT, isUniqueViolation, lostLock } from '@countersign/database';
import { transact, type Unit } from '@countersign/messaging';
import type { Directory } from '../actors/directory.ts';
import { refuseUnknownUploads } from '../evidence/cited.ts';
import { announceOffers } from '../flow/offers.ts';
import type { Policy } from '../flow/policy.ts';
import { unknownActor } from '../rules/parties.ts';
import { readCommand, refusalOf } from '../rules/read-command.ts';
import type { Tables, TaskService } from '../tables.ts';
import { announceRun, publishEvent } from './announce.ts';
import { Batch, type NewEvent } from './batch.ts';
import { lockGraphFor, lookUpBlockers } from './blockers.ts';
import { Heads, requireCurrent, StaleHead } from './heads.ts';
import { reserveIds, writeBatch } from './write.ts';

/** Each lost race to create leaves one more of the batch's tickets in place, so a few tries are enough. */
const RACES_MAX = 20;
const COMMANDS_PER_STATEMENT = 500;
/** Heads on trust are locked as they are written, in no fixed order, so the writer gives way instead of waiting. */
const GIVE_WAY = sql`${HOT} select set_config('lock_timeout', '200ms', true)`;

/** A command as it came, unchecked. */
export interface Submission {
  readonly value: unknown;
  readonly sender: Caller;
  /** The transport's trace context. The command's own comes first. */
  readonly traceparent?: string;
}

export type ReadSubmission = Omit<Submission, 'value'> & ReturnType<typeof readCommand>;

/** More work for the same transaction, such as checking a lease or sending the answers. It may run more than once. */
export type BeforeCommit = (unit: Unit<Tables>, answers: readonly Answer[]) => Promise<void> | void;

interface Terms {
  readonly actors: ReadonlyMap<string, Caller>;
  readonly policy: TicketPolicy;
  /** Whether cached heads may be used without reading their rows. */
  readonly trusting: boolean;
}

/** The one write path. Every command, from any interface, goes through `apply`. */
export class Ledger {
  readonly #service: TaskService;
  readonly #directory: Directory;
  readonly #policy: Policy;
  readonly #heads = new Heads();

  constructor(service: TaskService, directory: Directory, policy: Policy) {
    this.#service = service;
    this.#directory = directory;
    this.#policy = policy;
  }

  /** Answers the submissions in order, in one transaction. */
  async apply(submissions: readonly Submission[], beforeCommit?: BeforeCommit): Promise<Answer[]> {
    const read = await refuseUnknownUploads(this.#service.db, submissions.map(readSubmission));
    const actors = await this.#directory.findAll(namesIn(commandsIn(read)));
    const policy = await this.#policy.current();
    return this.#outlastRaces(async (unit, trusting) => {
      const answers = await this.#write(unit, read, { actors, policy, trusting });
      await beforeCommit?.(unit, answers);
      return answers;
    });
  }

  /**
   * For commands that depend on what a query finds, such as a claim. `work` locks its rows with `skip locked`, so it
   * waits for nobody, and applies receipts that name no other actor.
   */
  async choose<Result>(
    work: (unit: Unit<Tables>, apply: (submissions: readonly Submission[]) => Promise<Answer[]>) => Promise<Result>,
  ): Promise<Result> {
    const terms = { actors: new Map(), policy: await this.#policy.current(), trusting: false };
    return transact(this.#service, (unit) =>
      work(unit, (submissions) => this.#write(unit, submissions.map(readSubmission), terms)),
    );
  }

  async #write(
    unit: Unit<Tables>,
    read: readonly ReadSubmission[],
    { actors, policy, trusting }: Terms,
  ): Promise<Answer[]> {
    const commands = commandsIn(read);
    await lockGraphFor(unit.db, commands);
    const codes = commands.map(({ task_code }) => task_code);
    const { heads, onTrust } = await this.#heads.checkOut(unit.db, codes, trusting);
    if (onTrust.length > 0) unit.enqueue(GIVE_WAY);
    const lookup = await lookUpBlockers(unit.db, commands, heads);
    const isActor = (id: string): boolean => actors.has(id);
    const newCodes = commands.filter(({ type, task_code }) => type === 'dispatch' && !heads.has(task_code));
    const ids = await reserveIds(unit.db, newCodes.length, read.length > COMMANDS_PER_STATEMENT);
    const now = new Date().toISOString();

    function answer(batch: Batch, entry: ReadSubmission): Answer {
      if ('answer' in entry) return entry.answer;
      const { command, sender } = entry;
      const id = command.actor ?? sender.id;
      const [actor, via] = id === sender.id ? [sender, null] : [actors.get(id), sender];
      if (!actor) return refusalOf(command, unknownActor(id));
      const context = { actor, via, now, isActor, policy, lookup };
      return batch.answer(command, context, command.traceparent ?? entry.traceparent);
    }

    const answers: Answer[] = [];
    const batches: Batch[] = [];
    // While PostgreSQL writes one slice, this process decides the next, so both have work.
    while (answers.length < read.length) {
      if (answers.length > 0) await nextTurn();
      const batch = new Batch(heads, this.#service.tracer);
      for (const entry of read.slice(answers.length, answers.length + COMMANDS_PER_STATEMENT))
        answers.push(answer(batch, entry));
      writeBatch(unit, batch, ids);
      batches.push(batch);
    }
    const unwritten = onTrust.filter((head) => !batches.some(({ changed }) => changed.has(head)));
    requireCurrent(unit, unwritten);
    for (const batch of batches) publish(unit, batch);
    unit.afterCommit(() => {
      this.#heads.keep(heads.values());
      for (const { events } of batches) for (const entry of events) this.#report(entry);
      announceOffers(
        this.#service,
        batches.flatMap(({ changed }) => [...changed.keys()]),
      );
    });
    return answers;
  }

  async #outlastRaces(write: (unit: Unit<Tables>, trusting: boolean) => Promise<Answer[]>): Promise<Answer[]> {
    for (let races = 0; ; races++) {
      const trusting = races === 0 && this.#heads.isTrusted;
      const work = (unit: Unit<Tables>): Promise<Answer[]> => write(unit, trusting);
      try {
        return await transact(this.#service, work);
      } catch (error) {
        if (trusting && (error instanceof StaleHead || brokeConstraint(error))) this.#heads.distrust();
        else if (!(isUniqueViolation(error) || lostLock(error)) || races === RACES_MAX) throw error;
      }
    }
  }

  #report({ head, event, span }: NewEvent): void {
    const isLoss = event.facts?.reason_code !== undefined && event.facts.skip !== 'planned';
    span.end(
      isLoss ? { error: event.reason ?? '', attributes: { 'error.type': event.facts?.reason_code } } : undefined,
    );
    const { task_code, trace_id, seq, action, to_status: status } = event;
    // The ledger is a ticket's log. A run's start and end are logged too, to line up with the other services' lines.
    const level = head.state.fields.run && action !== 'start' && action !== 'submit' ? 'info' : 'debug';
    this.#service.log[level]({ task_code, trace_id, seq, status }, 'Recorded an event');
  }
}

function publish(unit: Unit<Tables>, { events }: Batch): void {
  for (const { head, event, span } of events) {
    publishEvent(unit, event, span.traceparent);
    if (head.state.fields.run) announceRun(unit, head.state.fields.run, event, span.traceparent);
  }
}

function readSubmission({ value, sender, traceparent }: Submission): ReadSubmission {
  return { sender, traceparent, ...readCommand(value, sender) };
}

function commandsIn(read: readonly ReadSubmission[]): Command[] {
  return read.flatMap((entry) => ('command' in entry ? [entry.command] : []));
}

/** Every actor whom the rules may ask about. */
function namesIn(commands: readonly Command[]): Set<string> {
  const names = new Set<string | undefined>();
  for (const { actor, executor, acceptor } of commands) names.add(actor).add(executor).add(acceptor);
  names.delete(undefined);
  return names as Set<string>;
}
