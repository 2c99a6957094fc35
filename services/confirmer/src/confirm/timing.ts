import type { ConfirmPolicy } from '@countersign/contracts';

const HOUR_MS = 3600 * 1000;
const LATE_PROOF_WATCH_MS = 24 * HOUR_MS;
const TAKEDOWN_WATCH_S = 2 * 24 * 3600;
/** A run is not failed for want of a turn that is this near. */
const TURN_WORTH_WAITING_MS = 2 * 60_000;
const OVERTIME_MS_MAX = 15 * 60_000;

export interface Times {
  readonly sentAt: number;
  readonly deadline: number;
  readonly now: number;
  readonly turnAt?: number;
}

export function isTimedOut({ deadline, now, turnAt }: Times): boolean {
  const turnIsNear = turnAt !== undefined && turnAt - now < TURN_WORTH_WAITING_MS && now < deadline + OVERTIME_MS_MAX;
  return now >= deadline && !turnIsNear;
}

/** Waits grow with the post's age, and one look-up falls on the deadline. Undefined once even late proof is given up. */
export function nextLookUp({ poll_s }: ConfirmPolicy, { sentAt, deadline, now, turnAt }: Times): Date | undefined {
  if (now > deadline + LATE_PROOF_WATCH_MS) return undefined;
  const at = turnAt ?? now + Math.max(poll_s * 1000, Math.min((now - sentAt) / 4, HOUR_MS));
  return new Date(now < deadline ? Math.min(at, deadline) : at);
}

/** A few looks, ever further apart: by default after 10 minutes, then 1, 6, 36 and 48 hours. */
export function nextWatch(
  { poll_s, watch_s = TAKEDOWN_WATCH_S }: ConfirmPolicy,
  { sentAt, now, turnAt }: Times,
): Date | undefined {
  const end = sentAt + watch_s * 1000;
  if (now >= end) return undefined;
  return new Date(Math.min(turnAt ?? now + Math.max(poll_s * 20_000, (now - sentAt) * 5), end));
}
