import type { ChannelError, ErrorClass } from '../adapter.ts';

/** Why a chat platform did not take, or cannot show, a message. The names are the errors' stable codes. */
const CAUSES = {
  platform_busy: ['retry', 'Nothing: it is tried again. If it lasts, look at the platform’s status page.'],
  platform_error: ['retry', 'Look on the platform: the request may have taken effect.'],
  no_reply: ['retry', 'Look in the chat, then answer "it arrived" or "send again".'],
  rate_limited: ['retry', 'Nothing: it is tried again. If it recurs, see what else posts through this robot or app.'],
  quota_exhausted: ['quota', 'Raise the quota on the platform, or wait until it is renewed.'],
  unexpected_reply: ['config', 'Check that the address is the platform’s own and that no proxy answers in its place.'],
  platform_refused: ['config', 'Look the code up in the platform’s documentation.'],
  credentials_invalid: ['config', 'Copy the id and the secret or token from the platform again, and save the channel.'],
  token_rejected: [
    'config',
    'The platform refused a fresh token too. Check that the app is enabled and its secret current.',
  ],
  webhook_invalid: ['config', 'Check that the robot is still in the group and enabled, and copy its address again.'],
  signature_invalid: ['config', 'Set `secret` to the robot’s signing secret, and check this host’s clock.'],
  keyword_missing: ['config', 'Set `keyword` to one of the keywords in the robot’s security settings.'],
  robot_guard_refused: [
    'config',
    'Compare `secret`, `keyword` and this host’s address with the robot’s security settings.',
  ],
  ip_not_allowed: ['config', 'Add this host’s public address to the allowed addresses on the platform.'],
  app_disabled: ['config', 'Enable the app, and its bot, in the platform’s admin console.'],
  permission_missing: ['config', 'Grant the app the permission, then publish or reinstall it.'],
  not_in_chat: ['config', 'Add the bot to the chat.'],
  chat_unavailable: ['config', 'Check the chat’s id, and that the chat is neither archived nor dissolved.'],
  posting_restricted: ['config', 'Ask the chat’s owner to let the bot post.'],
  recipient_invalid: [
    'config',
    'Correct the recipient, or add them to the app’s visible range and give them a licence.',
  ],
  content_too_long: ['content', 'Shorten the post.'],
  content_rejected: ['content', 'Change the text or links that the platform objects to, and send it again.'],
  content_mismatch: ['content', 'Look in the chat: the message may have been edited or cut.'],
  post_taken_down: ['content', 'Ask the chat’s admins why it was removed before you send it again.'],
} as const satisfies Record<string, readonly [ErrorClass, string]>;

export type Cause = keyof typeof CAUSES;

export function chatError(code: Cause, message: string, retryAfterMs?: number): ChannelError {
  const [errorClass, whatToDo] = CAUSES[code];
  return { class: errorClass, code, message, whatToDo, ...(retryAfterMs === undefined ? {} : { retryAfterMs }) };
}

/** Turns a table of causes and their platform codes into a look-up by code. */
export function causesByCode(table: Partial<Record<Cause, readonly (number | string)[]>>): Map<string, Cause> {
  return new Map(
    Object.entries(table).flatMap(([cause, codes]) => codes.map((code) => [String(code), cause as Cause])),
  );
}
