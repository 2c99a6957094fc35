import {
  ADAPTERS,
  messagesOf,
  type ChannelAdapter,
  type ChannelContext,
  type ChannelError,
} from '@countersign/channels';
import type { ChannelStore, ChannelVersion, CurrentChannel } from '@countersign/channels';
import type { ReadyContent, SentPartRecord } from '@countersign/contracts';
import { blockFor, mayResend, obstacle, partKey, retryAt, stopFor, submissionOf } from './progress.ts';
import type { Ending, Progress, Stop } from './progress.ts';

export type Result =
  /** `whole` when every part has its reply. */
  | { readonly ending: Ending; readonly whole: boolean; readonly progress: Progress }
  | { readonly againAt: Date; readonly progress: Progress };

export interface Surroundings {
  readonly store: ChannelStore;
  readonly currentChannel: (id: string) => Promise<CurrentChannel | undefined>;
  /** Commits progress, or throws if another process has taken the attempt over. */
  readonly save: (progress: Progress) => Promise<void>;
  readonly traceparent: string;
}

const IN_DOUBT: Stop = {
  reason_code: 'no_reply',
  reason: 'An earlier part may not have arrived, so the rest was held back.',
};

/** Sends what is left of a post, part by part. Each part's intent is committed just before its one request. */
export async function sendPost(content: ReadyContent, saved: Progress, around: Surroundings): Promise<Result> {
  const { run } = content;
  const current = await around.currentChannel(run.channel);
  const pinned = saved.parts.length > 0 ? saved.channelVersion : undefined;
  const stop = pinned === undefined ? obstacle(run, current, new Date()) : undefined;
  if (stop) return { ending: blockFor(stop), whole: false, progress: saved };
  const channel = pinned === undefined ? (current as CurrentChannel) : await around.store.version(run.channel, pinned);
  return new Attempt(content, channel, saved, around).run(current);
}

class Attempt {
  readonly #content: ReadyContent;
  readonly #channel: ChannelVersion;
  readonly #around: Surroundings;
  readonly #adapter: ChannelAdapter;
  readonly #context: ChannelContext<unknown>;
  #progress: Progress;
  #partCount: number;

  constructor(content: ReadyContent, channel: ChannelVersion, saved: Progress, around: Surroundings) {
    this.#content = content;
    this.#channel = channel;
    this.#around = around;
    this.#adapter = ADAPTERS[channel.kind];
    this.#context = around.store.contextOf(channel, around.traceparent);
    this.#progress = { ...saved, channelVersion: channel.version };
    // Until the post is split, it cannot be known that nothing is left.
    this.#partCount = saved.parts.length + 1;
  }

  async run(justRead: CurrentChannel | undefined): Promise<Result> {
    const messages = await messagesOf(this.#adapter, this.#content.post, this.#context);
    if (!messages.ok) return this.#setBack(messages.error);
    this.#partCount = messages.payload.length;
    const first = this.#progress.parts.filter(({ reply }) => reply).length;
    for (let index = first; index < this.#partCount; index++) {
      const current = index === first ? justRead : await this.#around.currentChannel(this.#channel.id);
      const stop = obstacle(this.#content.run, current, new Date());
      const result = stop ? this.#end(stop) : await this.#sendPart(index, messages.payload[index]);
      if (result) return result;
    }
    return this.#end(undefined);
  }

  /** Undefined once the part has its reply. */
  async #sendPart(index: number, message: unknown): Promise<Result | undefined> {
    const earlier = this.#progress.parts[index];
    if (earlier && !this.#mayResend(earlier)) return this.#end(IN_DOUBT);
    const key = partKey(this.#content.task_code, index);
    const prepared = earlier ? undefined : await this.#adapter.prepare?.({ key, payload: message }, this.#context);
    if (prepared?.ok === false) return this.#setBack(prepared.error);

    const intent = earlier ?? {
      key,
      payload: prepared ? prepared.payload : message,
      sent_at: new Date().toISOString(),
    };
    this.#record(index, intent);
    await this.#around.save(this.#progress);
    const outcome = await this.#adapter.send({ key, payload: intent.payload }, this.#context);

    if (outcome.kind === 'answered') {
      this.#record(index, { ...intent, reply: outcome.reply, doubt: undefined }, 0);
      return undefined;
    }
    // A refusal clears this request only: an earlier one under the same key stays in doubt.
    if (outcome.kind === 'refused' && !earlier) {
      this.#record(index, undefined);
      return this.#setBack(outcome.error);
    }
    const doubted = { ...intent, doubt: [outcome.error.message, outcome.reply?.body].filter(Boolean).join(' ') };
    this.#record(index, doubted);
    return this.#mayResend(doubted) ? this.#setBack(outcome.error) : this.#end(IN_DOUBT);
  }

  #mayResend(part: SentPartRecord): boolean {
    return mayResend(part, this.#progress.tries, this.#adapter.limits(this.#channel.config).resendWindowMs, new Date());
  }

  #record(index: number, part: SentPartRecord | undefined, tries = this.#progress.tries): void {
    const parts = [...this.#progress.parts.slice(0, index), ...(part ? [part] : [])];
    this.#progress = { ...this.#progress, parts, tries };
  }

  #setBack(error: ChannelError): Result {
    const { tries } = this.#progress;
    const againAt = retryAt(error, tries, this.#content.run, new Date());
    return againAt ? { againAt, progress: { ...this.#progress, tries: tries + 1 } } : this.#end(stopFor(error));
  }

  #end(stop: Stop | undefined): Result {
    const progress = this.#progress;
    const { parts } = progress;
    if (stop && parts.length === 0) return { ending: blockFor(stop), whole: false, progress };
    const count = this.#partCount - parts.length;
    const unsent = stop && count > 0 ? { ...stop, count } : undefined;
    return { ending: submissionOf(this.#content, this.#channel, parts, unsent, new Date()), whole: !stop, progress };
  }
}
