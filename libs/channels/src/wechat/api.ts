import type { FormData } from 'undici';
import { z } from 'zod';
import type { ChannelContext, ChannelError, Reply } from '../adapter.ts';
import { ask, bodyOf, errorOf, judge, parseJson, ResultCode, type Answer, type Envelope } from '../common/answer.ts';
import { causesByCode } from '../common/causes.ts';
import { endpoint } from '../common/config.ts';
import { withToken, type TokenSource } from '../common/token.ts';
import { callPlatform } from '../platform-http.ts';
import { causeOfErrcode, wechatError } from './causes.ts';
import type { WechatConfig } from './config.ts';

export type WechatContext = ChannelContext<WechatConfig>;

const ORIGIN = 'https://api.weixin.qq.com';
const UPLOAD_TIMEOUT_MS = 60_000;

/** "Busy" (-1) does not say that the call had no effect. */
const SHARED_CAUSES = causesByCode({
  platform_error: [-1],
  token_rejected: [40001, 40014, 42001],
  rate_limited: [45011, 45066],
});

const Result = z.object({ errcode: ResultCode.optional(), errmsg: z.string().catch('') });
const Token = z.object({ access_token: z.string().min(1), expires_in: z.number().positive() });

/** The documentation has job ids as strings, and real replies have numbers. */
export const JobId = z.union([z.int().positive(), z.string().min(1)]).transform(String);

/** Many successes have no `errcode`, so `ok` here proves nothing until the expected fields are found. */
const WECHAT: Envelope = {
  platform: 'WeChat',
  rateLimitWaitMs: 60_000,
  read(body) {
    const result = Result.safeParse(body).data;
    if (!result) return undefined;
    const { errcode = '0', errmsg } = result;
    return errcode === '0' ? 'ok' : { code: errcode, text: errmsg, cause: SHARED_CAUSES.get(errcode) };
  },
};

/** Calls `/cgi-bin/<path>`: a POST when there is `json`, else a GET. */
export function callWechat(context: WechatContext, path: string, json?: unknown): Promise<Answer> {
  return withWechatToken(context, async (token) => {
    const url = endpoint(originOf(context), `/cgi-bin/${path}`, { access_token: token });
    const method = json === undefined ? 'GET' : 'POST';
    return explain(await ask(WECHAT, { method, url, json }, [context.config.secret, token]));
  });
}

export async function uploadToWechat(
  context: WechatContext,
  token: string,
  path: string,
  body: FormData,
): Promise<Answer> {
  const url = endpoint(originOf(context), `/cgi-bin/${path}`, { access_token: token });
  const exchange = await callPlatform({ method: 'POST', url, body, timeoutMs: UPLOAD_TIMEOUT_MS });
  if (exchange.kind !== 'replied') return { kind: 'unknown', error: exchange.error };
  return explain(judge(WECHAT, exchange.reply, exchange.headers, [context.config.secret, token], url));
}

export function withWechatToken(context: WechatContext, call: (token: string) => Promise<Answer>): Promise<Answer> {
  const { state, config } = context;
  const credentials = [originOf(context), config.app_id, config.secret];
  return withToken({ state, credentials, issue: () => issueToken(context) }, call);
}

/** Never forces a refresh, which would revoke the token of every other user of the account. */
export async function issueToken(context: WechatContext): ReturnType<TokenSource['issue']> {
  const { app_id: appid, secret } = context.config;
  const url = endpoint(originOf(context), '/cgi-bin/stable_token');
  const json = { grant_type: 'client_credential', appid, secret, force_refresh: false };
  const answer = explain(await ask(WECHAT, { method: 'POST', url, json }, [secret]));
  const issued = bodyOf(answer, Token);
  if (issued) return { token: issued.access_token, lifeSeconds: issued.expires_in };
  const error = whyNot(answer);
  // Here, 40001 means a wrong secret.
  return { error: error.code === 'token_rejected' ? wechatError('credentials_invalid', error.message) : error };
}

/** Classes a stored reply. */
export function judgeReply(reply: Reply): Answer {
  return explain(judge(WECHAT, reply));
}

/** Why a call that posts nothing gave no usable body. */
export function whyNot(answer: Answer): ChannelError {
  const error = errorOf(WECHAT, answer);
  if (answer.kind !== 'unknown') return error;
  return { ...error, whatToDo: 'Nothing: it is tried again. If it lasts, check that this host can reach WeChat.' };
}

export function errcodeOf({ reply }: { readonly reply?: Reply }): string | undefined {
  return reply && Result.safeParse(parseJson(reply.body)).data?.errcode;
}

function explain(answer: Answer): Answer {
  if (answer.kind !== 'refused') return answer;
  const cause = causeOfErrcode(errcodeOf(answer));
  return cause ? { ...answer, error: wechatError(cause, answer.error.message) } : answer;
}

function originOf({ config }: WechatContext): string {
  return config.base_url ?? ORIGIN;
}
