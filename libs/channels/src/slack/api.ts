import { z } from 'zod';
import { ask, type Answer, type Envelope } from '../common/answer.ts';
import { causesByCode, type Cause } from '../common/causes.ts';
import { endpoint } from '../common/config.ts';

const ORIGIN = 'https://slack.com';

const CAUSES = causesByCode({
  platform_busy: ['request_timeout', 'team_added_to_org', 'org_login_required'],
  platform_error: ['internal_error', 'fatal_error', 'service_unavailable', 'rollup_error'],
  rate_limited: ['rate_limited', 'ratelimited'],
  credentials_invalid: ['not_authed', 'invalid_auth', 'token_revoked', 'token_expired', 'account_inactive'],
  webhook_invalid: ['no_service', 'no_service_id', 'no_team', 'no_active_hooks', 'team_disabled', 'invalid_token'],
  permission_missing: ['missing_scope', 'no_permission', 'not_allowed_token_type', 'ekm_access_denied'],
  not_in_chat: ['not_in_channel'],
  chat_unavailable: ['channel_not_found', 'is_archived', 'channel_is_archived'],
  posting_restricted: ['action_prohibited', 'posting_to_general_channel_denied'],
  content_too_long: ['msg_too_long', 'msg_blocks_too_long'],
  content_rejected: ['no_text', 'invalid_blocks', 'too_many_attachments', 'invalid_arguments', 'invalid_payload'],
});

const Result = z.object({ ok: z.boolean(), error: z.string().catch('unknown_error'), needed: z.string().optional() });

function causeOf(code: string): Cause | undefined {
  return code.startsWith('restricted_action') ? 'posting_restricted' : CAUSES.get(code);
}

export const SLACK: Envelope = {
  platform: 'Slack',
  rateLimitWaitMs: 30_000,
  read(body) {
    const result = Result.safeParse(body).data;
    if (!result) return undefined;
    return result.ok
      ? 'ok'
      : { code: result.error, text: result.needed ? `(needs ${result.needed})` : '', cause: causeOf(result.error) };
  },
};

/** An incoming webhook answers with one word of plain text. */
export const SLACK_WEBHOOK: Envelope = {
  ...SLACK,
  read(_body, reply) {
    const code = reply.body.trim();
    if (code === 'ok') return 'ok';
    const cause = causeOf(code);
    if (cause) return { code, text: '', cause };
    if (!/^\w+$/.test(code)) return undefined;
    if ([403, 404, 410].includes(reply.status)) return { code, text: '', cause: 'webhook_invalid' };
    return reply.status === 400 ? { code, text: '', cause: undefined } : undefined;
  },
};

export interface SlackApp {
  readonly token: string;
  readonly base_url?: string;
}

/** Calls a Web API method: a POST when there is `json`, else a GET, since Slack's read methods take no JSON. */
export function callSlack(
  { token, base_url = ORIGIN }: SlackApp,
  method: string,
  { query, json }: { query?: Record<string, string | undefined>; json?: unknown } = {},
): Promise<Answer> {
  const url = endpoint(base_url, `/api/${method}`, query);
  return ask(
    SLACK,
    { method: json === undefined ? 'GET' : 'POST', url, headers: { authorization: `Bearer ${token}` }, json },
    [token],
  );
}
