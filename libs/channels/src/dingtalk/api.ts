import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { ResultCode, type Answer, type Envelope } from '../common/answer.ts';
import { causesByCode, type Cause } from '../common/causes.ts';
import type { RobotConfig } from '../common/config.ts';
import { callRobot } from '../common/robot.ts';

const CAUSES = causesByCode({
  platform_busy: [-1],
  rate_limited: [410100, 130101],
  quota_exhausted: [90030],
  webhook_invalid: [400101, 300001, 300005, 400102, 400106],
  chat_unavailable: [400013],
  content_too_long: [460101],
  content_rejected: [40035, 43004, 400105, 430101, 430102, 430103, 430104],
});

const Result = z.object({ errcode: ResultCode, errmsg: z.string().catch('') });

export const DINGTALK: Envelope = {
  platform: 'DingTalk',
  // A robot that passes its rate is blocked for ten minutes.
  rateLimitWaitMs: 600_000,
  read(body) {
    const result = Result.safeParse(body).data;
    if (!result) return undefined;
    const { errcode: code, errmsg: text } = result;
    return code === '0' ? 'ok' : { code, text, cause: code === '310000' ? guardThatRefused(text) : CAUSES.get(code) };
  },
};

/** All three security settings refuse with one code, and only the text tells them apart. */
function guardThatRefused(text: string): Cause {
  if (/keyword|关键词/i.test(text)) return 'keyword_missing';
  if (/whitelist|白名单/i.test(text)) return 'ip_not_allowed';
  return /sign|timestamp|签名|时间戳/i.test(text) ? 'signature_invalid' : 'robot_guard_refused';
}

export function signDingtalk(timestampMs: string, secret: string): string {
  return createHmac('sha256', secret).update(`${timestampMs}\n${secret}`).digest('base64');
}

export function callDingtalkRobot(config: RobotConfig, message: object): Promise<Answer> {
  const timestamp = String(Date.now());
  return callRobot(
    DINGTALK,
    config,
    message,
    config.secret ? { timestamp, sign: signDingtalk(timestamp, config.secret) } : {},
  );
}
