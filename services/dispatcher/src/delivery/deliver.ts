import type { ChannelStore } from '@countersign/channels';
import { contentReady, getTask } from '@countersign/contracts';
import { addJobs, call, consume, DONE, ledgerClient, runJobs, transact } from '@countersign/messaging';
import type { Job, JobOutcome } from '@countersign/messaging';
import { traceIdOf, within } from '@countersign/telemetry';
import type { Dispatcher } from '../tables.ts';
import { sendPost } from './attempt.ts';
import { abandonedEnding } from './ending.ts';
import { heldRunOf, holdRuns, type Blocked } from './held-runs.ts';
import { jobOf, placeOrders, sendJob, startOf, type Order } from './orders.ts';
import type { Ending, Progress } from './progress.ts';

const SENDS_AT_ONCE = 1000;
const SENDS_AT_ONCE_PER_CHANNEL = 250;

type Outcome = JobOutcome<Progress, Blocked | undefined>;

/** Turns ready content into jobs, and each job into a started run that ends submitted or blocked. */
export function deliver(service: Dispatcher, store: ChannelStore): void {
  const { log, tracer } = service;
  const tellLedger = ledgerClient(service);

  consume(service, contentReady, async (contents) => {
    await transact(service, (unit) => placeOrders(unit, contents));
  });

  /** Starts the run, and says whether this attempt is still the run's own. A replayed dead letter's is not. */
  async function begin(order: Order, isResumed: boolean, traceparent: string): Promise<boolean> {
    if (!isResumed) {
      const { outcome } = await tellLedger(startOf(order, traceparent));
      if (outcome !== 'duplicate') return outcome === 'applied';
    }
    const { seq } = await call(service, getTask, { params: { task_code: order.task_code } });
    return seq === order.seq + 1;
  }

  /** The order, with the later deadline that a person's retry gave it. */
  async function reprieved(order: Order): Promise<Order> {
    const { task_code, seq, run } = order;
    if (seq === 1) return order;
    const row = await service.db
      .selectFrom('reprieve')
      .selectAll()
      .where('task_code', '=', task_code)
      .executeTakeFirst();
    const not_after = row?.not_after.toISOString();
    return not_after && not_after > run.not_after ? { ...order, run: { ...run, not_after } } : order;
  }

  async function end(order: Order, ending: Ending, began: Date, traceparent: string): Promise<Outcome> {
    const { task_code, seq } = order;
    const key = { task_code, receipt_id: `${order.abandoned ? 'abandon' : 'end'}:${seq + 1}`, expected_seq: seq + 1 };
    const { error } = await tellLedger({ type: 'receipt', ...key, traceparent, ...ending });
    const about = { task_code, trace_id: traceIdOf(traceparent), reason: error?.message ?? ending.reason };
    if (error) log.info(about, 'Another worker has ended this attempt');
    else if (ending.action === 'submit') log.info(about, 'Sent a post');
    else log[ending.facts?.skip === 'planned' ? 'info' : 'warn'](about, 'Did not send a post');
    return error ? DONE : { kind: 'done', result: heldRunOf(order, ending, began) };
  }

  async function work(job: Job<Order, Progress>, traceparent: string): Promise<Outcome> {
    const began = new Date();
    const order = await reprieved(job.payload);
    const { task_code, abandoned } = order;
    const about = { task_code, trace_id: traceIdOf(traceparent) };
    const endWith = (ending: Ending): Promise<Outcome> => end(order, ending, began, traceparent);

    if (job.progress?.ending) return endWith(job.progress.ending);
    if (!(await begin(order, job.progress !== undefined, traceparent))) {
      log.info(about, 'The run has moved on, so nothing is sent');
      return DONE;
    }
    if (abandoned) return endWith(abandonedEnding(order, abandoned.cause, abandoned.progress));

    const save = (progress: Progress): Promise<void> => job.save(progress);
    const saved = job.progress ?? { parts: [], tries: 0 };
    const result = await sendPost(order, saved, { store, save, traceparent });
    if ('againAt' in result) {
      const { againAt: at, error, progress } = result;
      if (error)
        log.warn(
          { ...about, again_at: at, reason: error.message },
          'The platform did not take a post; it will be tried again',
        );
      return { kind: 'again', at, progress };
    }

    const { ending, whole, progress } = result;
    const saveEnding = (): Promise<void> => save({ ...progress, ending });
    // An ending that leaves something unsent is true only if no successor sends it, so it is committed first.
    if (!whole) return saveEnding().then(() => endWith(ending));
    return endWith(ending).catch(async (error: unknown) => {
      await saveEnding(); // The platform's replies exist nowhere else.
      throw error;
    });
  }

  runJobs(service, sendJob, {
    concurrency: SENDS_AT_ONCE,
    concurrencyPerLane: SENDS_AT_ONCE_PER_CHANNEL,
    work(job) {
      const { task_code, run, traceparent: parent } = job.payload;
      const attributes = { 'countersign.task_code': task_code, 'countersign.channel': run.channel };
      return within(tracer.start('send post', { parent, kind: 'client', attributes }), (traceparent) =>
        work(job, traceparent),
      );
    },
    finish: holdRuns,
    // Under the same key, so that the dead letter cannot be replayed before its run has ended.
    async abandon(unit, { payload, progress }, cause) {
      if (!payload.abandoned) await addJobs(unit, sendJob, [jobOf({ ...payload, abandoned: { cause, progress } })]);
    },
  });
}
