import { ALLOWED_HOSTS_VARIABLE } from '@countersign/outbound';
import type { ChannelError, ErrorClass, Finding, Reply } from '../adapter.ts';

type Row = readonly [errorClass: ErrorClass, errcodes: readonly number[], whatToDo: string];

/** Why WeChat did not take, or does not show, an article. The names are the errors' stable codes. */
const CAUSES = {
  credentials_invalid: [
    'config',
    [40013, 40125, 41002, 41004, 40243],
    'Copy the AppID and AppSecret from WeChat again, and check that the secret is not frozen.',
  ],
  ip_not_allowed: [
    'config',
    [40164, 61004, 89506, 89507],
    'Add the address that WeChat names to the account’s IP allow-list (IP白名单).',
  ],
  awaiting_admin: ['retry', [89501, 89503, 89504, 89505], 'Ask the account’s admin to approve the request in WeChat.'],
  permission_missing: [
    'config',
    [48001, 48008],
    'Only verified company accounts may publish or mass-send by API. Verify the account, or set `mode` to "draft" and publish by hand.',
  ],
  posting_restricted: [
    'config',
    [48003, 48004, 50002, 50004, 50007, 45062],
    'Sign in to the account’s console, and settle the restriction or accept the terms shown there.',
  ],
  recipient_invalid: ['config', [40152], 'Set `tag_id` to one of the account’s tags.'],
  quota_exhausted: [
    'quota',
    [45009, 45028],
    'Wait until the quota is renewed. Calls are counted by the day; mass sends by the day or the month.',
  ],
  content_too_long: [
    'content',
    [45002, 45003, 45004, 45005, 45008, 45110],
    'Shorten the text, title, author or digest.',
  ],
  content_rejected: [
    'content',
    [45166, 41039, 41040, 53503, 53404, 53405, 53406],
    'Change what WeChat objects to, and send it again.',
  ],
  console_only: [
    'content',
    [53504, 53505, 48021],
    'Open the draft in the account’s console, save and publish it there, then answer "it arrived".',
  ],
  image_invalid: [
    'content',
    [40005, 40113, 40137, 40006, 40009, 45001, 41005],
    'Use a PNG, JPEG, GIF or BMP of at most 10 MB.',
  ],
  media_unknown: [
    'content',
    [40007],
    'The draft or its cover is no longer in the account. Look in the account before you send it again.',
  ],
  article_unknown: ['content', [53600], 'Look in the account’s list of published articles.'],
  cover_missing: ['config', [], 'Upload an image, and set it as the `cover` of the schedule or the channel.'],
  image_missing: ['content', [], 'Upload the image, or correct its address.'],
  image_unreachable: ['retry', [], 'Check the image’s address, or upload the image.'],
  image_host_not_allowed: ['content', [], `Upload the image, or have its host named in ${ALLOWED_HOSTS_VARIABLE}.`],
  content_mismatch: [
    'content',
    [],
    'Compare the article in the account with the run’s text: it was edited or filtered.',
  ],
  publish_failed: ['content', [], 'Publish the draft in the account’s console to see why, or send it again.'],
  mass_send_failed: ['content', [], 'Look at the mass send in the account’s console, then send it again.'],
  nobody_reached: [
    'quota',
    [],
    'Check that the account or tag has followers, and that they have mass sends left this month.',
  ],
  post_taken_down: ['content', [], 'Read the account’s notices before you send it again.'],
  duplicate_found: ['content', [], 'Look in the account, delete any spare copy, then answer "it arrived".'],
  no_reply: ['retry', [], 'Look in the account, then answer "it arrived" or "send again".'],
  awaiting_callback: ['retry', [], 'Check the callback address in the account’s server settings.'],
  awaiting_attestation: [
    'config',
    [],
    'Publish the draft in the account’s console (草稿箱), then answer "it arrived".',
  ],
  signature_invalid: [
    'config',
    [],
    'Compare `callback_token` and `encoding_aes_key` with the account’s server settings, and choose safe mode there.',
  ],
} as const satisfies Record<string, Row>;

export type WechatCause = keyof typeof CAUSES;

const BY_ERRCODE = new Map(
  Object.entries<Row>(CAUSES).flatMap(([cause, [, errcodes]]) =>
    errcodes.map((errcode) => [String(errcode), cause as WechatCause]),
  ),
);

export function causeOfErrcode(errcode: string | undefined): WechatCause | undefined {
  return BY_ERRCODE.get(errcode ?? '');
}

export function wechatError(code: WechatCause, message: string): ChannelError {
  const [errorClass, , whatToDo] = CAUSES[code];
  return { class: errorClass, code, message, whatToDo };
}

export function refusal(code: WechatCause, message: string): { readonly ok: false; readonly error: ChannelError } {
  return { ok: false, error: wechatError(code, message) };
}

export function failed(code: WechatCause, message: string, mayBeLive: boolean, record?: Reply): Finding {
  return { kind: 'failed', error: wechatError(code, message), mayBeLive, record };
}
