import { createHmac } from 'node:crypto';
import { z } from 'zod';
import type { ChannelState } from '../adapter.ts';
import { ask, bodyOf, errorOf, ResultCode, type Answer, type Envelope } from '../common/answer.ts';
import { causesByCode, type Cause } from '../common/causes.ts';
import { endpoint, type RobotConfig } from '../common/config.ts';
import { download } from '../common/download.ts';
import { callRobot } from '../common/robot.ts';
import { withToken, type TokenSource } from '../common/token.ts';

export const ORIGIN = 'https://open.feishu.cn';

const CAUSES = causesByCode({
  platform_error: [1500, 1503, 2200, 5000, 10101, 230049],
  token_rejected: [99991663, 99991665, 99991661],
  rate_limited: [99991400, 230020, 11232, 11233, 11247],
  quota_exhausted: [99991403],
  credentials_invalid: [10003, 10014, 10015],
  app_disabled: [99991662, 99991673, 230006],
  ip_not_allowed: [99991401, 19022],
  permission_missing: [99991672, 230027, 231203],
  not_in_chat: [230002],
  chat_unavailable: [232006, 232009, 230034, 230038],
  recipient_invalid: [230013, 230029, 230053],
  posting_restricted: [230018, 230035],
  webhook_invalid: [19001],
  signature_invalid: [19021],
  keyword_missing: [19024],
  content_too_long: [230025, 19036],
  content_rejected: [19002, 9499, 230001, 230022, 230028, 230099, 230054, 230055, 99992402],
  post_taken_down: [230110, 230011],
});

const Result = z.object({ code: ResultCode.optional(), StatusCode: ResultCode.optional(), msg: z.string().catch('') });
const Token = z.object({ tenant_access_token: z.string().min(1), expire: z.number().positive() });

export const FEISHU: Envelope = {
  platform: 'Feishu',
  rateLimitWaitMs: 10_000,
  read(body) {
    const result = Result.safeParse(body).data;
    const code = result?.code ?? result?.StatusCode;
    if (!result || code === undefined) return undefined;
    return code === '0' ? 'ok' : { code, text: result.msg, cause: causeOf(code, result.msg) };
  },
};

/** Two codes stand for two causes each, which only the text tells apart. */
function causeOf(code: string, text: string): Cause | undefined {
  if (code === '9499' && /too many request/i.test(text)) return 'rate_limited';
  if (code === '230001' && /receive_id/.test(text)) return 'chat_unavailable';
  return CAUSES.get(code);
}

/** The secret is in the key, and the message is empty. */
export function signFeishu(timestampSeconds: string, secret: string): string {
  return createHmac('sha256', `${timestampSeconds}\n${secret}`).digest('base64');
}

export function callFeishuRobot(config: RobotConfig, message: object): Promise<Answer> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  return callRobot(
    FEISHU,
    config,
    config.secret ? { timestamp, sign: signFeishu(timestamp, config.secret), ...message } : message,
  );
}

export interface FeishuApp {
  readonly config: { readonly app_id: string; readonly app_secret: string; readonly base_url?: string };
  readonly state: ChannelState;
}

/** Calls `/open-apis/<path>` as the app: by default a POST when there is `json`, else a GET. */
export function callFeishu(
  app: FeishuApp,
  path: string,
  { query, json, method }: { query?: Record<string, string | undefined>; json?: unknown; method?: 'PATCH' } = {},
): Promise<Answer> {
  const { app_secret, base_url: origin = ORIGIN } = app.config;
  return withToken(tokenSource(app), (token) => {
    const url = endpoint(origin, `/open-apis/${path}`, query);
    const headers = { authorization: `Bearer ${token}` };
    return ask(FEISHU, { method: method ?? (json === undefined ? 'GET' : 'POST'), url, headers, json }, [
      app_secret,
      token,
    ]);
  });
}

export function downloadFromFeishu(app: FeishuApp, path: string, bytesMax: number): Promise<Answer> {
  const url = endpoint(app.config.base_url ?? ORIGIN, `/open-apis/${path}`);
  return withToken(tokenSource(app), (token) =>
    download(FEISHU, { url, headers: { authorization: `Bearer ${token}` } }, bytesMax),
  );
}

function tokenSource({ config, state }: FeishuApp): TokenSource {
  const { app_id, app_secret, base_url: origin = ORIGIN } = config;
  return {
    state,
    credentials: [origin, app_id, app_secret],
    async issue() {
      const url = endpoint(origin, '/open-apis/auth/v3/tenant_access_token/internal');
      const answer = await ask(FEISHU, { method: 'POST', url, json: { app_id, app_secret } }, [app_secret]);
      const issued = bodyOf(answer, Token);
      return issued
        ? { token: issued.tenant_access_token, lifeSeconds: issued.expire }
        : { error: errorOf(FEISHU, answer) };
    },
  };
}
