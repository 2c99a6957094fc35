import { checkContent, contentReady, Refusal, runsDispatched, slotAt, type RunEvent } from '@countersign/contracts';
import { consume, ledgerClient, serve, transact } from '@countersign/messaging';
import { traceIdOf } from '@countersign/telemetry';
import { firstRevision, slotKey, storeRevisions } from './revisions.ts';
import { scheduleFinder } from './schedules.ts';
import type { Generator } from './tables.ts';
import { renderPost, type Rendered } from './template.ts';

/** Writes one revision for each slot, and hands each of the slot's runs to the dispatcher. */
export function writeContent(service: Generator): void {
  const { log, tracer } = service;
  const findSchedule = scheduleFinder(service);
  const tellLedger = ledgerClient(service);

  async function block({ task_code, seq, traceparent }: RunEvent, reason: string): Promise<void> {
    log.warn({ task_code, trace_id: traceIdOf(traceparent), reason }, 'Could not write a post');
    const key = { task_code, receipt_id: `block:${seq}`, expected_seq: seq };
    await tellLedger({
      type: 'receipt',
      ...key,
      action: 'block',
      reason,
      facts: { reason_code: 'template_failed' },
      traceparent,
    });
  }

  consume(service, runsDispatched, async (events) => {
    const posts = new Map<string, Rendered>();
    const drafts = await Promise.all(
      events.map(async (event) => {
        const { run, task_code, traceparent: parent } = event;
        const span = tracer.start('write content', {
          parent,
          kind: 'consumer',
          attributes: { 'countersign.task_code': task_code },
        });
        const schedule = await findSchedule(run);
        const post = posts.get(slotKey(run)) ?? renderPost(schedule, run.slot, new Date(run.due_at));
        posts.set(slotKey(run), post);
        if (!('problem' in post)) return [{ event, span, revision: firstRevision(run, post) }];
        await block(event, post.problem);
        span.end({ error: post.problem });
        return [];
      }),
    ).then((lists) => lists.flat());

    await transact(service, async (unit) => {
      const stored = await storeRevisions(
        unit,
        drafts.map(({ revision }) => revision),
      );
      for (const { event, span, revision } of drafts) {
        const { task_code, seq, run } = event;
        const { title, text, content_sha256 } = stored.get(slotKey(run)) ?? revision;
        unit.send(contentReady, {
          task_code,
          seq,
          run,
          post: { title, text },
          content_sha256,
          traceparent: span.traceparent,
        });
      }
    });
    for (const { event, span } of drafts) {
      span.end();
      log.info({ task_code: event.task_code, trace_id: traceIdOf(span.traceparent) }, 'Wrote a post');
    }
  });

  serve(service, checkContent, (schedule) => {
    const dueAt = new Date(schedule.at ?? Date.now());
    const post = renderPost(schedule, slotAt(dueAt), dueAt);
    if ('problem' in post) throw new Refusal(400, 'template_invalid', post.problem);
    return null;
  });
}
