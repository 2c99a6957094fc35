import { hash } from 'node:crypto';
import type { NoPost, ScheduleVersion } from '@countersign/contracts';
import type { Dispatch, Slot } from '../tables.ts';

/** Never the reason of a run: a run that comes after all starts the slot again. */
export const NOT_NEEDED: NoPost = {
  code: 'not_needed',
  reason: 'Its runs ended before it was written.',
  skip: 'planned',
};

export function termsOf({
  title,
  template,
  timezone,
  channels,
  agent,
  gate,
  article,
  review,
}: ScheduleVersion): string {
  return hash('sha256', JSON.stringify([title, template, timezone, channels, agent, gate, article, review?.reviewers]));
}

/** Whether a slot was written ahead under a schedule that has since changed what it says. */
export function isOutdated(slot: Slot, schedule: ScheduleVersion): boolean {
  return !hasRuns(slot) && schedule.version > slot.schedule_version && termsOf(schedule) !== slot.terms;
}

/**
 * A stopped slot is written again when a person dispatches one of its runs again, and when it failed ahead of its time
 * and is now due. A redelivery changes nothing.
 */
export function deservesAnotherTry(slot: Slot, { run, seq }: Dispatch): boolean {
  if (slot.state !== 'stopped' || seq <= (slot.runs[run.channel]?.seq ?? 0)) return false;
  return seq > 1 || slot.no_post?.code === NOT_NEEDED.code || (!hasRuns(slot) && !slot.no_post?.skip);
}

export function hasRuns({ runs }: Slot): boolean {
  return Object.keys(runs).length > 0;
}
