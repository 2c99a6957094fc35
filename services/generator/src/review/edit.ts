import {
  editContent,
  Refusal,
  type ContentEdit,
  type RevisionText,
  type ScheduleVersion,
} from '@countersign/contracts';
import { serve, transact } from '@countersign/messaging';
import { labelled } from '../agent/index.ts';
import { contentNotFound } from '../content/api.ts';
import type { Workshop } from '../content/compose.ts';
import { misfitsOf } from '../content/fit.ts';
import { hashContent, revisionsOf, viewRevision } from '../content/revisions.ts';
import { requireInsider } from '../content/schedules.ts';
import { explainFindings, inspect } from '../gate/index.ts';
import { requireImages } from '../images/index.ts';
import { hasRuns } from '../slots/rules.ts';
import { addRevision, lockSlot } from '../slots/store.ts';
import type { Content, RevisionRow, Slot } from '../tables.ts';
import { contentPath } from './ticket.ts';

/** An edit is a new revision, which passes the gate and needs the approval of someone else. */
export function serveEdits({ service, findSchedule }: Workshop): void {
  serve(service, editContent, async ({ params, body }, { caller }) => {
    const [base] = await revisionsOf(service.db, params);
    if (!base) throw contentNotFound(params);
    const schedule = await findSchedule(base);
    requireInsider(caller, schedule);
    const reviewer = reviewerOf(schedule, caller.id);
    if (base.content_sha256 !== body.based_on) throw overtaken(base);

    const before = pickText(base.content, body.channel);
    const after = edited(before, body, schedule);
    const content = { ...base.content, texts: base.content.texts.map((text) => (text === before ? after : text)) };
    if (hashContent(content) === base.content_sha256)
      throw new Refusal(400, 'invalid_request', 'The edit changes nothing. Give a new title, text or digest.');
    await requireImages(service, after.post);
    const fault = explainFindings([
      ...inspect(after.post, schedule.gate),
      ...(await misfitsOf(service, after.channels, after.post)),
    ]);
    if (fault) throw new Refusal(400, fault.code, `The post could not go out. ${fault.message}`);

    return transact(service, async (unit) => {
      const slot = await lockSlot(unit, params);
      if (slot.revision !== base.revision || slot.schedule_version !== base.schedule_version) throw overtaken(base);
      requireOpen(slot);
      return viewRevision(await addRevision(unit, slot, content, { reviewer, editor: caller.id }));
    });
  });
}

function reviewerOf({ id, review }: ScheduleVersion, editor: string): string {
  if (!review)
    throw new Refusal(409, 'wrong_state', `"${id}" has no review, so its posts go out as written. Edit the schedule.`);
  const reviewer = review.reviewers.find((one) => one !== editor);
  if (reviewer) return reviewer;
  throw new Refusal(
    409,
    'not_independent',
    `Nobody but ${editor} could approve this edit. Return the post with a reason, or have someone else edit it.`,
  );
}

function pickText({ texts }: Content, channel: string | undefined): RevisionText {
  const [text, another] = texts.filter(({ channels }) => channel === undefined || channels.includes(channel));
  if (text && !another) return text;
  throw new Refusal(
    400,
    'invalid_request',
    `channel: name one of ${texts.flatMap(({ channels }) => channels).join(', ')}.`,
  );
}

function edited(before: RevisionText, { title, text, digest }: ContentEdit, { agent }: ScheduleVersion): RevisionText {
  const { post } = before;
  const changed = {
    title: title ?? post.title,
    text: text ?? post.text,
    article: digest ? { ...post.article, digest } : post.article,
  };
  return { ...before, post: labelled(changed, agent?.ai_label ?? false) };
}

function requireOpen(slot: Slot): void {
  if (slot.state === 'ready' && hasRuns(slot))
    throw new Refusal(409, 'wrong_state', 'The post has been handed over for sending, so it can no longer be edited.');
  if (slot.state === 'stopped' || new Date() > slot.not_after)
    throw new Refusal(409, 'wrong_state', 'The slot has ended without a post. Trigger the schedule to post now.');
}

function overtaken(base: RevisionRow): Refusal {
  return new Refusal(409, 'stale_revision', `The post has a newer revision. Read ${contentPath(base)}, and edit that.`);
}
