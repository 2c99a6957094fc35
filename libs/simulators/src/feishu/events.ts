import { createCipheriv, createHash, randomBytes } from 'node:crypto';
import { deliver, type Delivery } from '../core/callback.ts';
import { HOUR, MINUTE, SECOND } from '../core/clock.ts';
import { type Fields, parseFields } from '../core/json.ts';
import type { World } from '../core/server.ts';
import { randomId } from '../core/text.ts';
import type { FeishuAppSwitches } from './app-switches.ts';
import type { LongConnections } from './long-connection.ts';

const RETRY_GAPS_MS = [15 * SECOND, 5 * MINUTE, HOUR, 6 * HOUR];

export function encryptEvent(encryptKey: string, text: string, iv: Buffer = randomBytes(16)): string {
  const cipher = createCipheriv('aes-256-cbc', createHash('sha256').update(encryptKey).digest(), iv);
  return Buffer.concat([iv, cipher.update(text), cipher.final()]).toString('base64');
}

export function eventSignature(timestamp: string, nonce: string, encryptKey: string, body: string): string {
  return createHash('sha256')
    .update(timestamp + nonce + encryptKey + body)
    .digest('hex');
}

export interface FeishuEvent {
  type: string;
  createTime: string;
  event: Fields;
  /** Sent with a wrong token and a wrong signature, as a stranger would have to. */
  forged: boolean;
}

/** Pushes to the app's callback URL or, if it has none, over a long connection. */
export class Events {
  readonly #world: World<FeishuAppSwitches>;
  readonly #connections: LongConnections;

  constructor(world: World<FeishuAppSwitches>, connections: LongConnections) {
    this.#connections = connections;
    this.#world = world;
  }

  /** One attempt. Each has a new `event_id`, since a message's may not be relied on. */
  push({ type, createTime, event, forged }: FeishuEvent): Promise<Delivery> {
    const { appId, callbackUrl, encryptKey, verificationToken } = this.#world.switches;
    const token = forged ? 'forged' : verificationToken;
    const header = {
      event_id: randomId(),
      event_type: type,
      create_time: createTime,
      token,
      app_id: appId,
      tenant_key: 'tenant',
    };
    if (callbackUrl === undefined) return this.#connections.deliver({ schema: '2.0', header, event }, 3 * SECOND);
    const body = this.#seal({ schema: '2.0', header, event });
    const [timestamp, nonce] = [String(Math.floor(Date.now() / SECOND)), randomId()];
    const signed = encryptKey && {
      'x-lark-request-timestamp': timestamp,
      'x-lark-request-nonce': nonce,
      'x-lark-signature': eventSignature(timestamp, nonce, forged ? 'forged' : encryptKey, body),
    };
    return deliver(callbackUrl, {
      deadlineMs: 3 * SECOND,
      body,
      headers: { 'content-type': 'application/json', ...signed },
    });
  }

  /** Gives the first attempt's answer. Retries follow on the simulated clock until one gets a 200. */
  async pushWithRetries(event: FeishuEvent, gapsMs: number[] = RETRY_GAPS_MS): Promise<Delivery> {
    const answer = await this.push(event);
    const [gapMs, ...later] = gapsMs;
    if (answer.status !== 200 && gapMs !== undefined && !event.forged) {
      this.#world.clock.after(gapMs, () => void this.pushWithRetries(event, later));
    }
    return answer;
  }

  async verifyUrl(): Promise<boolean> {
    const { callbackUrl, verificationToken } = this.#world.switches;
    const challenge = randomId();
    const body = this.#seal({ challenge, token: verificationToken, type: 'url_verification' });
    const answer = await deliver(callbackUrl, {
      deadlineMs: SECOND,
      body,
      headers: { 'content-type': 'application/json' },
    });
    return answer.status === 200 && parseFields(answer.text)?.challenge === challenge;
  }

  #seal(payload: Fields): string {
    const { encryptKey } = this.#world.switches;
    const text = JSON.stringify(payload);
    return encryptKey ? JSON.stringify({ encrypt: encryptEvent(encryptKey, text) }) : text;
  }
}
