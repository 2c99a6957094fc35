import { hash } from 'node:crypto';
import type { NoPost, ScheduleVersion } from '@countersign/contracts';
import type { Dispatch, Slot } from '../tables.ts';

/** Never the reason of a run: a run that comes after all starts the slot again. */
export const NOT_NEEDED: NoPost = {
  code: 'not_needed',
  reason: 'The post is no longer needed: its runs have ended, or its schedule has changed.',
  skip: 'planned',
};

export function termsOf({
  title,
  template,
  literal,
  timezone,
  channels,
  agent,
  gate,
  article,
  review,
}: ScheduleVersion): string {
  return hash(
    'sha256',
    JSON.stringify([title, template, literal, timezone, channels, agent, gate, article, review?.reviewers]),
  );
}

/** Whether a slot was written ahead under a schedule that has since changed what it says, or was paused and resumed. */
export function isOutdated(slot: Slot, schedule: ScheduleVersion): boolean {
  if (hasRuns(slot) || schedule.version <= slot.schedule_version) return false;
  return termsOf(schedule) !== slot.terms || slot.no_post?.code === NOT_NEEDED.code;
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
