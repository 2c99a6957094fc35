import type { ChannelLimits, CheckResult, RateLimit } from '../adapter.ts';
import { ask, type Answer, type Envelope } from './answer.ts';
import { endpoint, type RobotConfig } from './config.ts';

/** Shorter pieces of an address, such as `send`, are not the secret in it. */
const ADDRESS_SECRET_CHARS_MIN = 6;

/** Refusals of a probe that say nothing against the webhook: the probe is meant to be refused. */
const PROBE_REFUSALS = new Set(['content_rejected', 'keyword_missing', 'platform_refused', 'rate_limited']);

/** Posts to a webhook whose address is its credential. */
export function callRobot(
  envelope: Envelope,
  config: RobotConfig,
  json: unknown,
  query: Record<string, string> = {},
): Promise<Answer> {
  const { origin, pathname, search, searchParams } = new URL(config.url);
  const inAddress = [...searchParams.values(), pathname.split('/').findLast(Boolean) ?? ''];
  const secrets = [
    config.url,
    config.secret,
    query.sign,
    ...inAddress.filter((piece) => piece.length >= ADDRESS_SECRET_CHARS_MIN),
  ];
  return ask(
    envelope,
    { method: 'POST', url: endpoint(config.base_url ?? origin, pathname + search, query), json },
    secrets,
  );
}

/** Judges the answer to a request that cannot be posted, which is the only check that robots allow. */
export function judgeProbe(answer: Answer, alsoUnchecked: readonly string[] = []): CheckResult {
  if (answer.kind !== 'ok' && !PROBE_REFUSALS.has(answer.error.code)) return { ok: false, error: answer.error };
  const unproven =
    'That the webhook accepts posts: the platform has no official check, so it is only probably valid. Send a test message.';
  return { ok: true, unchecked: [unproven, ...alsoUnchecked] };
}

export function robotLimits({ url, base_url }: RobotConfig, sendRates: readonly RateLimit[]): ChannelLimits {
  const { origin, pathname, searchParams } = new URL(url);
  const robot = [base_url ?? origin, pathname, searchParams.get('key') ?? searchParams.get('access_token')];
  return {
    bestProof: 'acknowledged',
    sendRates,
    confirmRates: [],
    countedBy: { sends: robot },
    checkIsSend: true,
    resendWindowMs: 0,
    seesTakedown: false,
  };
}
