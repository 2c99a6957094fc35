import { createDecipheriv, hash, timingSafeEqual } from 'node:crypto';
import { z } from 'zod';
import { parseJson } from '@countersign/channels/bots';
import { Refusal, type FeishuBotConfig } from '@countersign/contracts';
import type { Callback } from '../../callbacks.ts';

const IV_BYTES = 16;

const Sealed = z.object({ encrypt: z.string() });
const UrlCheck = z.object({ type: z.literal('url_verification'), challenge: z.string(), token: z.string() });
const Headed = z.object({ header: z.object({ token: z.string() }) });

const isSame = (given: unknown, expected: string): boolean =>
  timingSafeEqual(hash('sha256', String(given), 'buffer'), hash('sha256', expected, 'buffer'));

/**
 * Gives an event only if it is signed and holds the Verification Token. Feishu leaves its check of the address
 * unsigned. Every failure gets the same refusal, which tells a stranger nothing about the padding.
 */
export function openCallback(
  { encrypt_key: key = '', verification_token: token = '' }: FeishuBotConfig,
  { headers, body }: Callback,
): { challenge?: string; event?: unknown } {
  const payload = parseJson(decrypt(Sealed.safeParse(parseJson(body)).data?.encrypt ?? '', key));
  const urlCheck = UrlCheck.safeParse(payload).data;
  if (urlCheck && isSame(urlCheck.token, token)) return { challenge: urlCheck.challenge };
  const signature = hash(
    'sha256',
    [headers['x-lark-request-timestamp'], headers['x-lark-request-nonce'], key, body].map(String).join(''),
  );
  const isSigned = isSame(headers['x-lark-signature'], signature);
  if (isSigned && isSame(Headed.safeParse(payload).data?.header.token ?? '', token)) return { event: payload };
  throw new Refusal(401, 'bad_signature', "This is not signed with the bot's encrypt_key and verification_token.");
}

/** Empty unless it is whole blocks. Wrong padding is not looked for: it only leaves text that is not JSON. */
function decrypt(encrypted: string, key: string): string {
  const bytes = Buffer.from(encrypted, 'base64');
  if (bytes.length <= IV_BYTES || bytes.length % IV_BYTES !== 0) return '';
  const decipher = createDecipheriv('aes-256-cbc', hash('sha256', key, 'buffer'), bytes.subarray(0, IV_BYTES));
  const plain = decipher.setAutoPadding(false).update(bytes.subarray(IV_BYTES));
  return plain.toString('utf8', 0, plain.length - plain.readUInt8(plain.length - 1));
}
