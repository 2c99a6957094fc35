import { recurrenceOf } from '@countersign/calendar';
import {
  DRY_RUN_TIMEOUT_S,
  dryRun,
  getSchedule,
  renderPost,
  slotAt,
  type DryRun,
  type NoPost,
  type RevisionText,
} from '@countersign/contracts';
import { call, serve, type ServiceCore } from '@countersign/messaging';
import { within } from '@countersign/telemetry';
import { compose, type Workshop } from './compose.ts';
import { passageIdsOf } from './revisions.ts';

type Item = DryRun['items'][number];

/** Writes a slot as its run would, with the real model, and keeps no revision. */
export function serveDryRun(workshop: Workshop): void {
  const { service, library } = workshop;

  serve(service, dryRun, async ({ params, body }, { caller, traceparent: parent }) => {
    const given = body.settings
      ? { ...body.settings, ...params, version: 0 }
      : await call(service, getSchedule, { params });
    const agent = given.agent && { ...given.agent, timeout_s: Math.min(given.agent.timeout_s, DRY_RUN_TIMEOUT_S) };
    const schedule = { ...given, owner: given.owner ?? caller.id, enabled: true, agent };
    const recurrence = recurrenceOf(schedule, schedule.id);
    const dueAt = new Date(body.due_at ?? recurrence.next(new Date()) ?? Date.now());
    const composed = await within(service.tracer.start('dry run', { parent }), (traceparent) =>
      compose(workshop, { schedule, slot: slotAt(dueAt), dueAt, traceparent }),
    );
    const { texts, skipped } =
      'content' in composed
        ? composed.content
        : { texts: [], skipped: [{ channels: schedule.channels, ...composed.noPost }] };
    const items = [
      ...(await Promise.all(texts.map((text) => preview(service, text)))).flat(),
      ...skipped.flatMap(({ channels, ...why }) =>
        channels.map((channel) => ({
          channel,
          kind: null,
          messages: [],
          post: null,
          writing: null,
          ...outcomeOf(why),
        })),
      ),
    ];
    const place = ({ channel }: Item): number => schedule.channels.indexOf(channel);
    return {
      due_at: dueAt.toISOString(),
      items: items.sort((a, b) => place(a) - place(b)),
      passages: await library.readSources(passageIdsOf({ texts })),
    };
  });
}

async function preview(service: ServiceCore, { channels, post, writing }: RevisionText): Promise<Item[]> {
  return (await call(service, renderPost, { channels, post })).map(({ error, ...rendering }) => {
    const skip = error?.code === 'channel_not_configured' ? 'unplanned' : undefined;
    return {
      ...rendering,
      post,
      writing: writing ?? null,
      ...outcomeOf(error && { code: error.code, reason: error.message, skip }),
    };
  });
}

function outcomeOf(why: NoPost | null): Pick<Item, 'outcome' | 'reason_code' | 'reason'> {
  if (!why) return { outcome: 'would_send', reason_code: null, reason: null };
  return { outcome: why.skip ? 'would_skip' : 'would_fail', reason_code: why.code, reason: why.reason };
}
