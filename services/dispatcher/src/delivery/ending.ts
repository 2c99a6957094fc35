import { confirmPolicy, storable, type SendReport } from '@countersign/contracts';
import type { ChannelVersion } from '@countersign/channels';
import type { Order } from './orders.ts';
import type { Ending, Progress, Stop } from './progress.ts';

const REASON_CHARS_MAX = 3000;

export function blockFor({ reason, reason_code, skip }: Stop): Ending {
  return { action: 'block', reason: storable(reason, REASON_CHARS_MAX), facts: { reason_code, skip } };
}

/** `blocked` always means that nothing went out; once anything may have, in any attempt, the confirmer judges. */
export function endingOf(
  order: Order,
  channel: Pick<ChannelVersion, 'version' | 'confirm'>,
  { parts, kept = [] }: Progress,
  left: { stop: Stop; count: number } | undefined,
  mayBeLive: boolean | undefined = order.resend?.mayBeLive,
): Ending {
  if (left && parts.length === 0 && !order.resend && !mayBeLive) return blockFor(left.stop);
  const unsent = left?.count ? unsentFor(left.stop, left.count) : undefined;
  const report = { channel_version: channel.version, parts: [...kept, ...parts], unsent };
  return submissionOf(order, { ...report, may_be_live: mayBeLive }, channel.confirm.timeout_s);
}

/** For an attempt that keeps failing by a fault of ours. It needs nothing that could be that fault, such as a config. */
export function abandonedEnding(order: Order, cause: string, progress: Progress | null): Ending {
  const reason = `The dispatcher failed on this run: ${cause}. See its dead letters, then send the run again.`;
  const stop = { reason_code: 'internal_error', reason };
  const { resend } = order;
  if (!progress?.parts.length && !resend) return blockFor(stop);
  // An ending that was saved and never taken may be the fault itself, so its parts are left out.
  const parts = progress && !progress.ending ? [...(progress.kept ?? []), ...progress.parts] : [];
  const channel_version = progress?.channelVersion ?? resend?.channelVersion ?? 0;
  const report = { channel_version, parts, unsent: unsentFor(stop, 1), may_be_live: true };
  return submissionOf(order, report, confirmPolicy.parse({}).poll_s);
}

function unsentFor({ reason_code, reason }: Stop, count: number): SendReport['unsent'] {
  return { count, reason_code, reason: storable(reason, REASON_CHARS_MAX) };
}

function submissionOf({ content_sha256 }: Order, sent: Omit<SendReport, 'content_sha256'>, timeoutS: number): Ending {
  const deadline = new Date(Date.now() + timeoutS * 1000).toISOString();
  const report = { ...sent, content_sha256 };
  return { action: 'submit', evidence_ref: `sha256:${content_sha256}`, facts: { deadline, report } };
}
