import { compileTiming } from '@countersign/calendar';
import { explainError, type CheckResult } from '@countersign/channels';
import { storable, type ChannelCheck, type ChannelHealth, type ComingRun } from '@countersign/contracts';
import { SetupError } from '@countersign/database';
import type { HealthRow } from '../tables.ts';

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 3600 * 1000;
const LONGEST_RECHECK_MS = 6 * 3600 * 1000;
/** Sends that keep failing on a channel that passes its check cause one check in this time. */
const SUSPICION_REST_MS = 5 * MINUTE_MS;
const RUNS_NAMED_MAX = 20;

export type NextPatrol = (after: Date) => Date;

export function readPatrolTiming(env: NodeJS.ProcessEnv): NextPatrol {
  const { COUNTERSIGN_PATROL_CRON: cron = '17 3 * * *' } = env;
  const { COUNTERSIGN_PATROL_TIMEZONE: timezone = Intl.DateTimeFormat().resolvedOptions().timeZone } = env;
  const compiled = compileTiming({ cron, timezone }, 'patrol');
  if (!compiled.ok) throw new SetupError(`COUNTERSIGN_PATROL_CRON or COUNTERSIGN_PATROL_TIMEZONE: ${compiled.message}`);
  return (after) => compiled.recurrence.next(after) ?? new Date(after.getTime() + DAY_MS);
}

export interface Checked {
  readonly channel: string;
  readonly version: number;
  readonly occasion: ChannelCheck['occasion'];
  readonly result: CheckResult;
}

/** The health that follows from a check. One night's network fault is tried again before it troubles anyone. */
export function healthAfter(
  before: HealthRow | undefined,
  checked: Checked,
  nextPatrol: NextPatrol,
  now: Date,
): HealthRow {
  const { channel, version, occasion, result } = checked;
  const { repair_ticket = null, cleared_at = null } = before ?? {};
  const stamp = { checked_at: now.toISOString(), version, occasion };
  const hadFailed = before?.latest.ok === false;
  if (result.ok) {
    // A routine pass is no news to a run that failed on this channel while it was passing.
    const clears = hadFailed || occasion === 'save' || occasion === 'request';
    return {
      channel,
      latest: { ok: true, ...stamp, reason_code: null, reason: null, unchecked: [...result.unchecked] },
      next_check_at: nextPatrol(now),
      suspected: false,
      broken_since: null,
      repair_ticket,
      cleared_at: clears ? now : cleared_at,
    };
  }
  const { error } = result;
  const mayPass = error.class === 'retry' && occasion === 'patrol' && !hadFailed;
  const broken_since = before?.broken_since ?? (mayPass ? null : now);
  const brokenMs = now.getTime() - (broken_since ?? now).getTime();
  return {
    channel,
    latest: {
      ok: false,
      ...stamp,
      reason_code: error.code,
      reason: storable(explainError(error), 2000),
      unchecked: [],
    },
    next_check_at: new Date(now.getTime() + Math.min(Math.max(brokenMs / 2, MINUTE_MS), LONGEST_RECHECK_MS)),
    suspected: false,
    broken_since,
    repair_ticket: repair_ticket ?? (broken_since && `repair:${channel}:${now.toISOString().replace(/[-:.]/g, '')}`),
    cleared_at,
  };
}

export function checkDueAt({ suspected, latest, next_check_at }: HealthRow): Date {
  if (!suspected) return next_check_at;
  const restMs = latest.occasion === 'failed_send' ? SUSPICION_REST_MS : 0;
  return new Date(Math.min(Date.parse(latest.checked_at) + restMs, next_check_at.getTime()));
}

export function viewHealth({ latest, broken_since, repair_ticket }: HealthRow): ChannelHealth {
  return { ...latest, broken_since: broken_since?.toISOString() ?? null, repair_ticket: broken_since && repair_ticket };
}

export function describeBreak({ channel, latest }: HealthRow, coming: readonly ComingRun[] | null): string {
  const cause = `The channel "${channel}" fails its check. ${latest.reason}`;
  if (!coming?.length) return cause;
  const named = coming.slice(0, RUNS_NAMED_MAX).map(({ schedule, due_at }) => `${schedule} at ${due_at}`);
  const more = coming.length > named.length ? `, and ${coming.length - named.length} more` : '';
  return `${cause} These runs would fail: ${named.join(', ')}${more}.`;
}
