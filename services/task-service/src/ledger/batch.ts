import type { Answer, Command, CommandError, DispatchCommand, ReceiptCommand } from '@countersign/contracts';
import { LEDGER_ACTOR, serviceCaller, type TicketEvent } from '@countersign/contracts';
import { isTraceparent, traceIdOf, type Span, type Tracer } from '@countersign/telemetry';
import { decideReceipt } from '../rules/act.ts';
import { hasAlarms } from '../rules/alarms.ts';
import { fingerprintOf, hashEvent } from '../rules/chain.ts';
import { decideDispatch, differences } from '../rules/open.ts';
import type { Context } from '../rules/parties.ts';
import { refusalOf } from '../rules/read-command.ts';
import { blockAtCap } from '../rules/rounds.ts';
import { AT_CAP, evolve, type Move, type TicketState } from '../rules/state.ts';
import type { RefusalRow } from '../tables.ts';
import { receiptKey, type Head } from './heads.ts';

export interface NewEvent {
  readonly head: Head;
  readonly event: TicketEvent;
  readonly fingerprint: string | null;
  readonly span: Span;
}

export type NewRefusal = Omit<RefusalRow, 'task_id' | 'created_at'> & { readonly head: Head; readonly at: string };

export interface Change {
  readonly head: Head;
  readonly fromVersion: number;
  /** Whether more of the row changes than its status and counters. */
  fields: boolean;
}

/** Answers commands one after another against heads, and gathers what has to be written. Touches no database. */
export class Batch {
  readonly events: NewEvent[] = [];
  readonly refusals: NewRefusal[] = [];
  readonly changed = new Map<Head, Change>();
  readonly #heads: Map<string, Head>;
  readonly #tracer: Tracer;

  constructor(heads: Map<string, Head>, tracer: Tracer) {
    this.#heads = heads;
    this.#tracer = tracer;
  }

  answer(command: Command, context: Context, traceparent: string | undefined): Answer {
    return command.type === 'dispatch'
      ? this.#dispatch(command, context, traceparent)
      : this.#receipt(command, context, traceparent);
  }

  #dispatch(dispatch: DispatchCommand, context: Context, parent: string | undefined): Answer {
    const { task_code } = dispatch;
    const known = this.#heads.get(task_code)?.state;
    if (known) {
      const differs = differences(dispatch, known);
      return { outcome: 'exists', task_code, status: known.status, seq: known.seq, ...(differs[0] ? { differs } : {}) };
    }
    const decision = decideDispatch(dispatch, context);
    if ('error' in decision) return refusalOf(dispatch, decision.error);

    const span = this.#startSpan(task_code, 'dispatch', parent);
    const { traceparent } = span;
    const event = chain(undefined, decision.move, context, {
      task_code,
      trace_id: traceIdOf(traceparent),
      receipt_id: null,
    });
    const state = evolve(undefined, event);
    const head: Head = { id: undefined, version: 0, traceparent, state, leaseExpiresAt: null, outcomes: new Map() };
    this.#heads.set(task_code, head);
    this.#touch(head, true);
    this.events.push({ head, event, fingerprint: null, span });
    return { outcome: 'created', task_code, status: event.to_status, seq: event.seq };
  }

  #receipt(receipt: ReceiptCommand, context: Context, parent: string | undefined): Answer {
    const { task_code, receipt_id, action } = receipt;
    const head = this.#heads.get(task_code);
    if (!head) return refusalOf(receipt, notFound(task_code));
    const { state } = head;
    const refused = (error: CommandError): Answer => ({
      ...refusalOf(receipt, error),
      status: state.status,
      seq: state.seq,
    });

    const key = receiptKey(context.actor.id, receipt_id);
    const fingerprint = fingerprintOf(receipt);
    const known = head.outcomes.get(key);
    if (known) {
      if (known.fingerprint !== fingerprint) return refused(conflict(receipt_id));
      if ('error' in known) return refused(known.error);
      return { outcome: 'duplicate', task_code, receipt_id, status: known.status, seq: known.seq };
    }

    const decision = decideReceipt(state, receipt, context);
    if ('error' in decision) {
      const { actor, via, now: at } = context;
      head.outcomes.set(key, { fingerprint, error: decision.error });
      this.#touch(head, false);
      this.refusals.push({
        head,
        actor: actor.id,
        via: via?.id ?? null,
        receipt_id,
        action,
        fingerprint,
        at,
        ...decision.error,
      });
      return refused(decision.error);
    }
    const event = this.#advance(head, decision.move, context, receipt_id);
    const { seq, to_status: status } = event;
    head.outcomes.set(key, { fingerprint, seq, status });
    // A ticket is one trace, so a receipt from another trace is only linked to it.
    const continues = isTraceparent(parent) && traceIdOf(parent) === state.trace_id;
    const span = continues
      ? this.#startSpan(task_code, action, parent)
      : this.#startSpan(task_code, action, head.traceparent, parent);
    this.events.push({ head, event, fingerprint, span });
    this.#stopAtCap(head, event, context, span.traceparent);
    return { outcome: 'applied', task_code, receipt_id, status, seq };
  }

  /** In the same commit as the last round, so that no further one can slip in. */
  #stopAtCap(head: Head, last: TicketEvent, context: Context, parent: string): void {
    const move = blockAtCap(head.state, last, context.policy);
    if (!move) return;
    const event = this.#advance(head, move, { ...context, actor: serviceCaller(LEDGER_ACTOR), via: null }, AT_CAP);
    this.events.push({ head, event, fingerprint: null, span: this.#startSpan(event.task_code, 'block', parent) });
  }

  #advance(head: Head, move: Move, context: Context, receipt_id: string): TicketEvent {
    const { state, leaseExpiresAt } = head;
    const event = chain(state, move, context, { task_code: state.task_code, trace_id: state.trace_id, receipt_id });
    head.state = evolve(state, event);
    if (event.lease_s) head.leaseExpiresAt = new Date(Date.parse(context.now) + event.lease_s * 1000).toISOString();
    else if (!head.state.stint) head.leaseExpiresAt = null;
    const timed = head.leaseExpiresAt !== leaseExpiresAt || hasAlarms(state) || hasAlarms(head.state);
    this.#touch(head, event.changes !== null || timed);
    return event;
  }

  #touch(head: Head, fields: boolean): void {
    const change = this.changed.get(head);
    if (change) change.fields ||= fields;
    else this.changed.set(head, { head, fromVersion: head.version, fields });
    head.version++;
  }

  #startSpan(code: string, action: string, parent: string | undefined, link?: string): Span {
    return this.#tracer.start(`ticket ${action}`, { parent, link, attributes: { 'countersign.task_code': code } });
  }
}

function chain(
  before: TicketState | undefined,
  { action, to_status, reason, evidence_ref, evidence = null, lease_s = null, changes, facts }: Move,
  { actor, via, now }: Context,
  { task_code, trace_id, receipt_id }: Pick<TicketEvent, 'task_code' | 'trace_id' | 'receipt_id'>,
): TicketEvent {
  const event: TicketEvent = {
    task_code,
    seq: (before?.seq ?? 0) + 1,
    action,
    from_status: before?.status ?? null,
    to_status,
    actor: actor.id,
    via: via?.id ?? null,
    receipt_id,
    reason,
    evidence_ref,
    evidence,
    lease_s,
    changes,
    facts,
    trace_id,
    // Replicas' clocks differ, and a ticket's time never runs backwards.
    created_at: before && before.updated_at > now ? before.updated_at : now,
    hash: '',
  };
  event.hash = hashEvent(event, before?.hash);
  return event;
}

export function notFound(code: string): CommandError {
  return { code: 'task_not_found', message: `There is no ticket "${code}". Check the code, or dispatch it first.` };
}

function conflict(receiptId: string): CommandError {
  const message = `The receipt "${receiptId}" was sent before with other content. Give a new action a new receipt_id.`;
  return { code: 'receipt_conflict', message };
}
