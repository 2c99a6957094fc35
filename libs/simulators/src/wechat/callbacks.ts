import { randomInt } from 'node:crypto';
import { deliver, type Delivery, toXml } from '../core/callback.ts';
import { SECOND } from '../core/clock.ts';
import type { Fields } from '../core/json.ts';
import type { World } from '../core/server.ts';
import { encrypt, signature } from '../core/tencent-crypto.ts';
import type { WechatSwitches } from './switches.ts';

const ACCOUNT = 'gh_0123456789ab';
const DEADLINE_MS = 5 * SECOND;

export interface WechatCallback {
  event: Fields;
  /** How the last attempt was answered. */
  delivered: Promise<Delivery>;
}

/** Pushes to the account's callback URL. */
export class Callbacks {
  readonly sent: WechatCallback[] = [];
  readonly #world: World<WechatSwitches>;

  constructor(world: World<WechatSwitches>) {
    this.#world = world;
  }

  /** Does nothing for an account without a callback URL. */
  announce(event: Fields): void {
    if (this.#world.switches.callbackUrl !== undefined) void this.push(event);
  }

  push(event: Fields): Promise<Delivery> {
    const envelope = {
      ToUserName: ACCOUNT,
      FromUserName: 'oSender000000000000000000001',
      CreateTime: this.#world.clock.seconds(),
      MsgType: 'event',
    };
    const whole = { ...envelope, ...event };
    const delivered = this.#deliver(whole);
    this.sent.push({ event: whole, delivered });
    return delivered;
  }

  async verifyUrl(): Promise<boolean> {
    const echostr = String(randomInt(2 ** 47));
    const answer = await deliver(this.#world.switches.callbackUrl, {
      deadlineMs: DEADLINE_MS,
      query: { ...this.#sign(), echostr },
    });
    return answer.status === 200 && answer.text === echostr;
  }

  /** Signed with real time, which is what the receiver has. */
  #sign(): { timestamp: string; nonce: string; signature: string } {
    const [timestamp, nonce] = [String(Math.floor(Date.now() / SECOND)), String(randomInt(2 ** 31))];
    return { timestamp, nonce, signature: signature(this.#world.switches.callbackToken, timestamp, nonce) };
  }

  #seal(event: Fields): { query: Record<string, string>; body: string } {
    const { callbackMode, callbackToken, encodingAesKey, appId } = this.#world.switches;
    const query = this.#sign();
    if (callbackMode === 'plain') return { query, body: toXml(event) };
    const encrypted = encrypt(encodingAesKey, toXml(event), appId);
    return {
      query: {
        ...query,
        encrypt_type: 'aes',
        msg_signature: signature(callbackToken, query.timestamp, query.nonce, encrypted),
      },
      body: toXml({ ...(callbackMode === 'safe' ? { ToUserName: ACCOUNT } : event), Encrypt: encrypted }),
    };
  }

  async #deliver(event: Fields): Promise<Delivery> {
    const { callbackUrl, callbackAttempts } = this.#world.switches;
    const request = { ...this.#seal(event), deadlineMs: DEADLINE_MS, headers: { 'content-type': 'text/xml' } };
    for (let attempt = 1; ; attempt++) {
      const answer = await deliver(callbackUrl, request);
      if ((answer.status === 200 && ['success', ''].includes(answer.text)) || attempt >= callbackAttempts)
        return answer;
    }
  }
}
