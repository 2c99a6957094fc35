import { randomInt } from 'node:crypto';
import { deliver, type Delivery } from '../core/callback.ts';
import { SECOND } from '../core/clock.ts';
import { encrypt, signature } from '../core/tencent-crypto.ts';

const RETRIES = 3;

export interface CallbackSettings {
  callbackUrl: string | undefined;
  callbackToken: string;
  encodingAesKey: string;
}

export interface WecomPush {
  answer: Delivery;
  /** Delivers the same message again. */
  redeliver(): Promise<WecomPush>;
}

/** Retries only when there is no answer at all. A forged push is signed with a wrong token. */
export async function push(settings: CallbackSettings, message: string, forged = false): Promise<WecomPush> {
  const { encrypted, query } = seal(forged ? { ...settings, callbackToken: 'forged' } : settings, message);
  const body = JSON.stringify({ encrypt: encrypted });
  const request = { deadlineMs: 5 * SECOND, query, body, headers: { 'content-type': 'application/json' } };
  let answer = await deliver(settings.callbackUrl, request);
  for (let left = RETRIES; left > 0 && answer.status === 0; left--)
    answer = await deliver(settings.callbackUrl, request);
  return { answer, redeliver: () => push(settings, message, forged) };
}

export async function verifyUrl(settings: CallbackSettings): Promise<boolean> {
  const message = String(randomInt(2 ** 47));
  const { encrypted, query } = seal(settings, message);
  const answer = await deliver(settings.callbackUrl, { deadlineMs: SECOND, query: { ...query, echostr: encrypted } });
  return answer.status === 200 && answer.text === message;
}

/** A smart robot's receiver id is empty. */
function seal(
  { callbackToken, encodingAesKey }: CallbackSettings,
  message: string,
): { encrypted: string; query: Record<string, string> } {
  const encrypted = encrypt(encodingAesKey, message, '');
  const [timestamp, nonce] = [String(Math.floor(Date.now() / SECOND)), String(randomInt(2 ** 31))];
  const msg_signature = signature(callbackToken, timestamp, nonce, encrypted);
  return { encrypted, query: { timestamp, nonce, msg_signature } };
}
