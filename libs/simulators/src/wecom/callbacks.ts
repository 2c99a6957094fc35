import { randomInt } from 'node:crypto';
import { deliver, type Delivery } from '../core/callback.ts';
import { SECOND } from '../core/clock.ts';
import { decrypt, encrypt, signature } from '../core/tencent-crypto.ts';

export interface CallbackSettings {
  callbackUrl: string | undefined;
  callbackToken: string;
  encodingAesKey: string;
}

export interface WecomPush {
  answer: Delivery;
  /** The answer's inline reply, decrypted. */
  reply: string | undefined;
  /** Delivers the same message again. */
  redeliver(): Promise<WecomPush>;
}

/** An app's callbacks are XML for its corp id; a smart robot's are JSON for an empty one. */
export interface Envelope {
  receiveId(): string;
  contentType: string;
  wrap(encrypted: string): string;
  unwrap(answer: string): { encrypted: string; timestamp: string; nonce: string; signature: string };
}

export class Callbacks {
  readonly #settings: CallbackSettings;
  readonly #envelope: Envelope;

  constructor(settings: CallbackSettings, envelope: Envelope) {
    this.#settings = settings;
    this.#envelope = envelope;
  }

  /** Retries only when there is no answer at all. A forged push is signed with a wrong token. */
  async push(message: string, options: { retries: number; forged?: boolean | undefined }): Promise<WecomPush> {
    const { encrypted, query } = this.#seal(message, options.forged);
    const request = {
      deadlineMs: 5 * SECOND,
      query,
      body: this.#envelope.wrap(encrypted),
      headers: { 'content-type': this.#envelope.contentType },
    };
    let answer = await deliver(this.#settings.callbackUrl, request);
    for (let left = options.retries; left > 0 && answer.status === 0; left--)
      answer = await deliver(this.#settings.callbackUrl, request);
    return { answer, reply: this.#open(answer), redeliver: () => this.push(message, options) };
  }

  async verifyUrl(): Promise<boolean> {
    const message = String(randomInt(2 ** 47));
    const { encrypted, query } = this.#seal(message);
    const answer = await deliver(this.#settings.callbackUrl, {
      deadlineMs: SECOND,
      query: { ...query, echostr: encrypted },
    });
    return answer.status === 200 && answer.text === message;
  }

  #seal(message: string, forged = false): { encrypted: string; query: Record<string, string> } {
    const { callbackToken, encodingAesKey } = this.#settings;
    const encrypted = encrypt(encodingAesKey, message, this.#envelope.receiveId());
    const [timestamp, nonce] = [String(Math.floor(Date.now() / SECOND)), String(randomInt(2 ** 31))];
    return {
      encrypted,
      query: {
        timestamp,
        nonce,
        msg_signature: signature(forged ? 'forged' : callbackToken, timestamp, nonce, encrypted),
      },
    };
  }

  #open({ status, text }: Delivery): string | undefined {
    const sealed = this.#envelope.unwrap(text);
    if (status !== 200 || !sealed.encrypted) return undefined;
    const { callbackToken, encodingAesKey } = this.#settings;
    if (sealed.signature !== signature(callbackToken, sealed.timestamp, sealed.nonce, sealed.encrypted)) {
      throw new Error('The inline reply has a wrong signature, so WeCom would show nothing.');
    }
    const { message, receiveId } = decrypt(encodingAesKey, sealed.encrypted);
    if (receiveId !== this.#envelope.receiveId())
      throw new Error(`The inline reply is encrypted for "${receiveId}", so WeCom would show nothing.`);
    return message;
  }
}
