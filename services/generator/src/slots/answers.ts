import { contentReady, storable, type NoPost } from '@countersign/contracts';
import { addJobs, DONE, ledgerClient, runJobs, type UnitCore } from '@countersign/messaging';
import { traceIdOf } from '@countersign/telemetry';
import type { Dispatch, Generator, NewRevision } from '../tables.ts';
import { blockJob } from './jobs.ts';

const REASON_CHARS_MAX = 4000;

/** Hands each run its channel's text, or blocks it with the reason that it has none. Repeats do no harm. */
export async function answer(
  unit: UnitCore,
  answers: readonly (readonly [Dispatch, NewRevision | NoPost])[],
): Promise<void> {
  const blocks = answers.flatMap(([{ task_code, seq, run, traceparent }, given]) => {
    const dispatch = { task_code, seq, run, traceparent };
    if (!('content' in given)) return [{ ...dispatch, why: given }];
    const isOwn = ({ channels }: { channels: string[] }): boolean => channels.includes(run.channel);
    const { content, content_sha256 } = given;
    const post = content.texts.find(isOwn)?.post;
    if (!post) return [{ ...dispatch, why: content.skipped.find(isOwn) ?? NOT_WRITTEN }];
    unit.send(contentReady, { ...dispatch, post, content_sha256 });
    unit.afterCommit(() => unit.service.log.info({ task_code, trace_id: traceIdOf(traceparent) }, 'Wrote a post'));
    return [];
  });
  await addJobs(
    unit,
    blockJob,
    blocks.map((payload) => ({ key: `${payload.task_code} ${payload.seq}`, payload })),
  );
}

const NOT_WRITTEN: NoPost = {
  code: 'channel_not_configured',
  reason: 'The slot was written without this channel. Trigger the schedule to post now.',
  skip: 'unplanned',
};

export function answerRuns(service: Generator): void {
  const tellLedger = ledgerClient(service);
  runJobs(service, blockJob, {
    concurrency: 500,
    async work({ payload: { task_code, seq, traceparent, why } }) {
      const reason = storable(why.reason, REASON_CHARS_MAX);
      const key = { task_code, receipt_id: `block:${seq}`, expected_seq: seq };
      const facts = { reason_code: why.code, skip: why.skip };
      const { outcome } = await tellLedger({ type: 'receipt', ...key, action: 'block', reason, facts, traceparent });
      const level = why.skip === 'planned' || outcome !== 'applied' ? 'info' : 'warn';
      service.log[level]({ task_code, trace_id: traceIdOf(traceparent), reason }, 'Wrote no post');
      return DONE;
    },
  });
}
