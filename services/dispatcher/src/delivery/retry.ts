import type { z } from 'zod';
import type { ChannelStore } from '@countersign/channels';
import { getTask, listRuns, Refusal, requireWordOn, retryRun, retryRuns, runMovedOn } from '@countersign/contracts';
import type { Answer, Caller, Run, RunTicket } from '@countersign/contracts';
import { call, isOutage, ledgerClient, serve, transact } from '@countersign/messaging';
import { traceparentIn } from '@countersign/telemetry';
import type { Dispatcher } from '../tables.ts';
import { placeOrders, startOf, type Order } from './orders.ts';
import { obstacle } from './progress.ts';

/** How long after a person's word a run may still go out, however late it is. */
const REPRIEVE_MS = 30 * 60_000;
const RETRIES_AT_ONCE = 25;

interface Word {
  readonly caller: Caller;
  readonly reason?: string;
  readonly expected_seq?: number;
}

/** "Send again", for one run or for all that match a filter. */
export function serveRetries(service: Dispatcher, store: ChannelStore): void {
  const { db } = service;
  const tellLedger = ledgerClient(service);

  async function retry(task_code: string, { caller, reason: why, expected_seq }: Word): Promise<number> {
    const ticket = requireWordOn(await call(service, getTask, { params: { task_code } }), caller, expected_seq);
    requireRetryable(ticket, caller);
    const now = new Date();
    const notAfter = new Date(Math.max(Date.parse(ticket.run.not_after), now.getTime() + REPRIEVE_MS));
    const run = { ...ticket.run, not_after: notAfter.toISOString() };
    const stop = obstacle(run, (await store.current([run.channel]))[0], now);
    if (stop) throw new Refusal(409, stop.reason_code, stop.reason);

    const reason = `${caller.id} asked for it to be sent again${why ? `: ${why}` : '.'}`;
    const { seq, error } = await (ticket.status === 'blocked' ? redispatch : resend)(
      { ...ticket, run },
      caller.id,
      reason,
    );
    if (error || seq === undefined) throw runMovedOn(task_code);
    return seq;
  }

  /** Nothing went out, so the run starts over; its content may never have been written. */
  async function redispatch({ task_code, seq, run, trace_id }: RunTicket, by: string, reason: string): Promise<Answer> {
    const not_after = new Date(run.not_after);
    await db
      .insertInto('reprieve')
      .values({ task_code, not_after })
      .onConflict((conflict) => conflict.column('task_code').doUpdateSet({ not_after }))
      .execute();
    const key = { task_code, receipt_id: `retry:${seq}`, expected_seq: seq };
    const facts = { on_word_of: by, deadline: run.not_after };
    return tellLedger({
      type: 'receipt',
      ...key,
      action: 'dispatch',
      reason,
      facts,
      traceparent: traceparentIn(trace_id),
    });
  }

  async function resend(ticket: RunTicket, by: string, reason: string): Promise<Answer> {
    const { task_code } = ticket;
    const kept = await db
      .selectFrom('delivery')
      .select('content')
      .where('task_code', '=', task_code)
      .orderBy('seq', 'desc')
      .executeTakeFirst();
    if (!kept?.content) {
      const detail = `The text of ${task_code} is no longer kept. Trigger its schedule to post anew.`;
      throw new Refusal(409, 'content_gone', detail);
    }
    const order = resendOrder(ticket, kept.content, by, reason);
    const placed = await transact(service, (unit) => placeOrders(unit, [order]));
    if (placed.length === 0) throw runMovedOn(task_code);
    // The job sends the same receipt. Sending it here too lets the answer show a run that has started.
    return tellLedger(startOf(order, order.traceparent));
  }

  serve(service, retryRun, async ({ params: { task_code }, body }, { caller }) => ({
    task_code,
    seq: await retry(task_code, { ...body, caller }),
  }));

  serve(service, retryRuns, async ({ body }, { caller }) => {
    const { until, reason_code, include_may_be_live, dry_run, reason, ...query } = body;

    async function outcomeOf({ task_code, seq, may_be_live }: Run): Promise<BulkItem> {
      if (may_be_live && !include_may_be_live) return { task_code, outcome: 'left', error: MAY_BE_LIVE };
      if (dry_run) return { task_code, outcome: 'would_retry' };
      try {
        await retry(task_code, { caller, reason, expected_seq: seq });
        return { task_code, outcome: 'retried' };
      } catch (error) {
        if (!(error instanceof Refusal) || isOutage(error)) throw error;
        return { task_code, outcome: 'left', error: { code: error.code, message: error.message } };
      }
    }

    const { items: listed, next_cursor } = await call(service, listRuns, { query });
    const runs = listed
      .filter((run) => (!until || run.due_at < until) && (!reason_code || run.reason_code === reason_code))
      .toReversed();
    const items: BulkItem[] = [];
    while (runs.length > 0) items.push(...(await Promise.all(runs.splice(0, RETRIES_AT_ONCE).map(outcomeOf))));
    return { items, next_cursor };
  });
}

type BulkItem = z.output<typeof retryRuns.output>['items'][number];

const MAY_BE_LIVE = {
  code: 'may_be_live',
  message: 'Readers may have it. Look on the platform, then send it again alone or set include_may_be_live.',
};

function requireRetryable({ task_code, status, events }: RunTicket, caller: Caller): void {
  if (status !== 'blocked' && status !== 'returned') {
    throw new Refusal(
      409,
      'wrong_state',
      `${task_code} is ${status}. Only a blocked or returned run can be sent again.`,
    );
  }
  if (events.at(-1)?.facts?.may_be_live && caller.kind !== 'human') {
    throw new Refusal(403, 'person_required', `Readers may have ${task_code}, so only a person may send it again.`);
  }
}

function resendOrder(
  { task_code, seq, run, events, trace_id }: RunTicket,
  content: Pick<Order, 'post' | 'content_sha256'>,
  by: string,
  reason: string,
): Order {
  const report = events.findLast(({ action }) => action === 'submit')?.facts?.report;
  if (!report) throw new Error(`The returned run ${task_code} has no report`);
  const resend = {
    by,
    reason,
    at: new Date().toISOString(),
    parts: report.parts,
    channelVersion: report.channel_version,
    proven: events.flatMap(({ facts }) => facts?.proofs ?? []).map(({ key }) => key),
    mayBeLive: events.at(-1)?.facts?.may_be_live ?? false,
  };
  return { task_code, seq, run, ...content, resend, traceparent: traceparentIn(trace_id) };
}
