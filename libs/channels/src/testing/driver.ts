import { randomBytes } from 'node:crypto';
import type {
  ChannelAdapter,
  ChannelContext,
  ChannelState,
  CheckResult,
  Finding,
  Part,
  Post,
  SendOutcome,
  SentPart,
} from '../adapter.ts';
import { messagesOf } from '../messages-of.ts';

export interface Attempt extends SentPart<unknown> {
  readonly outcome: SendOutcome;
}

/** Drives one adapter for tests as the dispatcher and the confirmer do, with its state in memory. */
export class Driver {
  readonly adapter: ChannelAdapter;
  readonly context: ChannelContext<unknown>;
  /** What the adapter asked to have remembered, such as access tokens, less the ids of uploads. */
  readonly remembered: string[] = [];

  constructor(
    adapter: ChannelAdapter,
    config: unknown,
    image: ChannelContext<unknown>['image'] = async () => undefined,
  ) {
    const values = new Map<string, string>();
    const remember: ChannelState['remember'] = async (name, make, stale) => {
      const known = values.get(name);
      if (known !== undefined && known !== stale) return known;
      const { value } = await make();
      values.set(name, value);
      if (!name.startsWith('upload:')) this.remembered.push(value);
      return value;
    };
    this.adapter = adapter;
    this.context = { config: adapter.config.parse(config), state: { remember }, image };
  }

  check(): Promise<CheckResult> {
    return this.adapter.check(this.context);
  }

  /** Renders and prepares a post, which must succeed. Payloads pass through JSON, as they do through the database. */
  async parts(post: Post): Promise<Part<unknown>[]> {
    const rendered = await messagesOf(this.adapter, post, this.context);
    if (!rendered.ok) throw new Error(rendered.error.message);
    const parts = [];
    for (const payload of rendered.payload) {
      const key = randomBytes(16).toString('hex');
      const prepared = (await this.adapter.prepare?.({ key, payload }, this.context)) ?? { ok: true, payload };
      if (!prepared.ok) throw new Error(prepared.error.message);
      parts.push({ key, payload: JSON.parse(JSON.stringify(prepared.payload)) as unknown });
    }
    return parts;
  }

  async send({ key, payload }: Part<unknown>): Promise<Attempt> {
    const sentAt = new Date();
    const outcome = await this.adapter.send({ key, payload }, this.context);
    return {
      key,
      payload,
      sentAt,
      outcome,
      callbacks: [],
      reply: outcome.kind === 'unknown' ? undefined : outcome.reply,
      unclearReply: outcome.kind === 'unknown' ? outcome.reply : undefined,
    };
  }

  /** Sends a post that makes one message. */
  async post(post: Post): Promise<Attempt> {
    const [part, ...more] = await this.parts(post);
    if (!part || more.length > 0) throw new Error('Expected the post to make one message.');
    return this.send(part);
  }

  confirm(part: SentPart<unknown>): Promise<Finding> {
    return this.adapter.confirm(part, this.context);
  }
}
