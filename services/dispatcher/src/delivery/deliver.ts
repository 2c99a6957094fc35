import type { ChannelStore } from '@countersign/channels';
import { contentReady, type ReadyContent } from '@countersign/contracts';
import { addJobs, batched, consume, firstSeen, ledgerClient, runJobs, transact } from '@countersign/messaging';
import type { Job, JobKind, JobOutcome } from '@countersign/messaging';
import { traceIdOf, within } from '@countersign/telemetry';
import type { Dispatcher } from '../tables.ts';
import { sendPost } from './attempt.ts';
import type { Ending, Progress } from './progress.ts';

const SENDS_AT_ONCE = 1000;
const SENDS_AT_ONCE_PER_CHANNEL = 250;

const sendJob: JobKind<ReadyContent, Progress> = { name: 'send' };
const DONE = { kind: 'done', result: undefined } as const;

/** Turns ready content into jobs, and each job into a started run that ends submitted or blocked. */
export function deliver(service: Dispatcher, store: ChannelStore): void {
  const { log, tracer } = service;
  const tellLedger = ledgerClient(service);
  const currentChannel = batched((ids: string[]) => store.current(ids));

  consume(service, contentReady, (contents) =>
    transact(service, async (unit) => {
      const fresh = await firstSeen(unit, 'delivery', contents);
      const jobs = fresh.map((payload) => ({
        key: `${payload.task_code} ${payload.seq}`,
        lane: payload.run.channel,
        payload,
      }));
      await addJobs(unit, sendJob, jobs);
    }),
  );

  async function work(job: Job<ReadyContent, Progress>, traceparent: string): Promise<JobOutcome<Progress, undefined>> {
    const { task_code, seq } = job.payload;
    const about = { task_code, trace_id: traceIdOf(traceparent) };
    const receipt = { type: 'receipt', task_code, traceparent } as const;
    const attempt = seq + 1;

    async function end(ending: Ending): Promise<typeof DONE> {
      await tellLedger({ ...receipt, receipt_id: `end:${attempt}`, expected_seq: attempt, ...ending });
      if (ending.action === 'submit') log.info(about, 'Sent a post');
      else log.warn({ ...about, reason: ending.reason }, 'Did not send a post');
      return DONE;
    }

    if (job.progress?.ending) return end(job.progress.ending);
    if (!job.progress) {
      const { error } = await tellLedger({
        ...receipt,
        receipt_id: `start:${seq}`,
        expected_seq: seq,
        action: 'start',
      });
      if (error) {
        log.info({ ...about, reason: error.message }, 'The run has moved on, so nothing is sent');
        return DONE;
      }
    }
    const save = (progress: Progress): Promise<void> => job.save(progress);
    const result = await sendPost(job.payload, job.progress ?? { parts: [], tries: 0 }, {
      store,
      currentChannel,
      save,
      traceparent,
    });
    if ('againAt' in result) {
      log.warn({ ...about, again_at: result.againAt }, 'The platform did not take a post; it will be tried again');
      return { kind: 'again', at: result.againAt, progress: result.progress };
    }

    const { ending, whole, progress } = result;
    const saveEnding = (): Promise<void> => save({ ...progress, ending });
    // An ending that leaves something unsent is true only if no successor sends it, so it is committed first.
    if (!whole) return saveEnding().then(() => end(ending));
    return end(ending).catch(async (error: unknown) => {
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
  });
}
