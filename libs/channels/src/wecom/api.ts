import { z } from 'zod';
import type { ChannelState } from '../adapter.ts';
import { ask, bodyOf, errorOf, ResultCode, type Answer, type Envelope } from '../common/answer.ts';
import { causesByCode } from '../common/causes.ts';
import { endpoint } from '../common/config.ts';
import { withToken, type TokenSource } from '../common/token.ts';

const ORIGIN = 'https://qyapi.weixin.qq.com';

const CAUSES = causesByCode({
  platform_busy: [-1],
  token_rejected: [40014, 42001, 40001],
  rate_limited: [45009, 45033],
  credentials_invalid: [40091, 40013, 41001, 41002, 41004, 40056, 301002],
  permission_missing: [48002],
  app_disabled: [50003],
  ip_not_allowed: [60020],
  recipient_invalid: [40003, 60111, 60011, 60021, 81013, 82001],
  chat_unavailable: [86001, 86003, 86008],
  webhook_invalid: [93000, 93004],
  content_too_long: [45002],
  content_rejected: [40008, 40058, 40063, 44004, 45008, 40032, 40201, 42014],
});

const Result = z.object({ errcode: ResultCode, errmsg: z.string().catch('') });
const Token = z.object({ access_token: z.string().min(1), expires_in: z.number().positive() });

function envelope(tokenWasSent: boolean): Envelope {
  return {
    platform: 'WeCom',
    rateLimitWaitMs: 60_000,
    read(body) {
      const result = Result.safeParse(body).data;
      if (!result) return undefined;
      if (result.errcode === '0') return 'ok';
      // 40001 means a wrong secret where a secret was sent, and a stale token elsewhere.
      const cause = result.errcode === '40001' && !tokenWasSent ? 'credentials_invalid' : CAUSES.get(result.errcode);
      return { code: result.errcode, text: result.errmsg, cause };
    },
  };
}

export const WECOM = envelope(true);
const WECOM_TOKEN = envelope(false);

export interface WecomApp {
  readonly config: { readonly corp_id: string; readonly secret: string; readonly base_url?: string };
  readonly state: ChannelState;
}

/** Calls `/cgi-bin/<path>` as a self-built app: a POST when there is `json`, else a GET. */
export function callWecom(
  { config, state }: WecomApp,
  path: string,
  { query, json }: { query?: Record<string, string>; json?: unknown },
): Promise<Answer> {
  const origin = config.base_url ?? ORIGIN;
  const source: TokenSource = {
    state,
    credentials: [origin, config.corp_id, config.secret],
    async issue() {
      const url = endpoint(origin, '/cgi-bin/gettoken', { corpid: config.corp_id, corpsecret: config.secret });
      const answer = await ask(WECOM_TOKEN, { method: 'GET', url }, [config.secret]);
      const issued = bodyOf(answer, Token);
      return issued
        ? { token: issued.access_token, lifeSeconds: issued.expires_in }
        : { error: errorOf(WECOM, answer) };
    },
  };
  return withToken(source, (token) => {
    const url = endpoint(origin, `/cgi-bin/${path}`, { access_token: token, ...query });
    return ask(WECOM, { method: json === undefined ? 'GET' : 'POST', url, json }, [config.secret, token]);
  });
}
