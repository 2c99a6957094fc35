import { ADAPTERS, messagesOf } from '@countersign/channels';
import type { ChannelAdapter, ChannelContext, ChannelError } from '@countersign/channels';
import type { ChannelStore, ChannelVersion, CurrentChannel } from '@countersign/channels';
import { storable, type SentPartRecord } from '@countersign/contracts';
import { blockFor, endingOf } from './ending.ts';
import { keptParts } from './kept-parts.ts';
import type { Order } from './orders.ts';
import { digestOf, isPause, mayResend, obstacle, partKey, retryAt, stopFor, undelivered } from './progress.ts';
import type { Ending, Progress, Stop } from './progress.ts';

export type Result =
  /** `whole` when every part has its reply. */
  | { readonly ending: Ending; readonly whole: boolean; readonly progress: Progress }
  /** `error` is absent when the attempt only waits: for its turn, or for the end of a pause. */
  | { readonly againAt: Date; readonly progress: Progress; readonly error?: ChannelError };

export interface Surroundings {
  readonly store: ChannelStore;
  /** Commits progress, or throws if another process has taken the attempt over. */
  readonly save: (progress: Progress) => Promise<void>;
  readonly traceparent: string;
}

const PAUSE_POLL_MS = 3000;
const DOUBT_CHARS_MAX = 1000;
const RESTORED = 'A backup was restored, and this may have gone out after it was made, so it was only looked up.';
const IN_DOUBT: Stop = {
  reason_code: 'no_reply',
  reason: 'An earlier part may not have arrived, so the rest was held back.',
};

/** Sends what is left of a post, part by part. Each part's intent is committed just before its one request. */
export async function sendPost(order: Order, saved: Progress, around: Surroundings): Promise<Result> {
  const { run, resend } = order;
  const { store, traceparent } = around;
  const current = await store.currentOne(run.channel);
  const begun = saved.parts.length > 0;
  const stop = begun || resend || isLookUpOnly(order, current) ? undefined : obstacle(run, current, new Date());
  if (stop) return { ending: blockFor(stop), whole: false, progress: saved };

  const channel =
    !begun && current ? current : await store.version(run.channel, saved.channelVersion ?? resend?.channelVersion ?? 0);
  const progress = {
    ...saved,
    channelVersion: channel.version,
    prepared: saved.channelVersion === channel.version ? saved.prepared : undefined,
    kept: saved.kept ?? (resend && (await keptParts(store, run.channel, resend, traceparent))),
  };
  // Those look-ups took time, in which the channel may have been paused.
  return new Attempt(order, channel, progress, around).run(resend ? await store.currentOne(run.channel) : current);
}

/** What was due, or asked for, before a restore may have gone out in the time that the backup lacks. */
function isLookUpOnly({ run, resend }: Order, channel: CurrentChannel | undefined): boolean {
  return Boolean(channel?.restored_at && new Date(resend?.at ?? run.due_at) < channel.restored_at);
}

class Attempt {
  readonly #order: Order;
  readonly #channel: ChannelVersion;
  readonly #around: Surroundings;
  readonly #adapter: ChannelAdapter;
  readonly #context: ChannelContext<unknown>;
  #progress: Progress;
  #partCount: number;

  constructor(order: Order, channel: ChannelVersion, progress: Progress, around: Surroundings) {
    this.#order = order;
    this.#channel = channel;
    this.#around = around;
    this.#adapter = ADAPTERS[channel.kind];
    this.#context = around.store.contextOf(channel, around.traceparent);
    this.#progress = progress;
    // Until the post is split, it cannot be known that nothing is left.
    this.#partCount = progress.parts.length + 1;
  }

  async run(justRead: CurrentChannel | undefined): Promise<Result> {
    const rendered = await messagesOf(this.#adapter, this.#order.post, this.#context);
    if (isLookUpOnly(this.#order, justRead)) return this.#presumeSent(rendered.ok ? rendered.payload : undefined);
    if (!rendered.ok) return this.#setBack(rendered.error);
    const messages = undelivered(rendered.payload, this.#progress.kept ?? []);
    this.#partCount = messages.length;
    const first = this.#progress.parts.filter(({ reply }) => reply).length;
    for (let index = first; index < messages.length; index++) {
      const isFresh = index === first && !this.#adapter.split;
      const result =
        this.#halt(isFresh ? justRead : await this.#readChannel()) ?? (await this.#sendPart(index, messages[index]));
      if (result) return result;
    }
    return this.#end(undefined);
  }

  /** Undefined once the part has its reply. */
  async #sendPart(index: number, message: unknown): Promise<Result | undefined> {
    const earlier = this.#progress.parts[index];
    if (earlier && !this.#mayResend(earlier)) return this.#end(IN_DOUBT);
    const key = this.#keyOf(index);
    const held = (earlier ? undefined : await this.#prepare(key, message)) ?? (await this.#awaitTurn());
    if (held) return held;

    const { prepared: payload = message } = this.#progress;
    // A message that no look-up needs is not stored: a resend renders it again.
    const stored = this.#adapter.confirmsWithoutPayload ? null : payload;
    const intent = earlier ?? { key, payload: stored, digest: digestOf(message), sent_at: new Date().toISOString() };
    this.#record(index, intent, { prepared: undefined });
    await this.#around.save(this.#progress);
    const outcome = await this.#adapter.send({ key, payload: intent.payload ?? message }, this.#context);

    if (outcome.kind === 'answered') {
      this.#record(
        index,
        { ...intent, reply: outcome.reply, doubt: undefined, unclear_reply: undefined },
        { tries: 0 },
      );
      return undefined;
    }
    // A refusal clears this request only: an earlier one under the same key stays in doubt.
    if (outcome.kind === 'refused' && !earlier) {
      this.#record(index, undefined);
      return this.#setBack(outcome.error);
    }
    const unclear_reply = outcome.kind === 'unknown' ? outcome.reply : intent.unclear_reply;
    const doubted = { ...intent, doubt: storable(outcome.error.message, DOUBT_CHARS_MAX), unclear_reply };
    this.#record(index, doubted);
    return this.#mayResend(doubted) ? this.#setBack(outcome.error) : this.#end(IN_DOUBT);
  }

  /** Preparing may take minutes, so the channel is read again after it. */
  async #prepare(key: string, payload: unknown): Promise<Result | undefined> {
    if (!this.#adapter.prepare || this.#progress.prepared !== undefined) return undefined;
    const prepared = await this.#adapter.prepare({ key, payload }, this.#context);
    if (!prepared.ok) return this.#setBack(prepared.error);
    this.#progress = { ...this.#progress, prepared: prepared.payload };
    return this.#halt(await this.#readChannel());
  }

  async #awaitTurn(): Promise<Result | undefined> {
    const turnAt = await this.#around.store.takeTurn(this.#channel, 'send');
    return turnAt && this.#waitUntil(turnAt.getTime());
  }

  /** A post that readers may have part of waits a pause out; any other is blocked by it. */
  #halt(current: CurrentChannel | undefined): Result | undefined {
    const stop = obstacle(this.#order.run, current, new Date());
    if (!stop) return undefined;
    const result = this.#end(stop);
    return isPause(stop) && result.ending.action === 'submit' ? this.#waitUntil(Date.now() + PAUSE_POLL_MS) : result;
  }

  /** Records every part that has no record as in doubt, and sends none. */
  #presumeSent(rendered: readonly unknown[] | undefined): Result {
    const { run, resend } = this.#order;
    const { parts, kept = [] } = this.#progress;
    const presumed = undelivered(rendered ?? [], kept).map(
      (payload, index) =>
        parts[index] ?? {
          key: this.#keyOf(index),
          payload: this.#adapter.confirmsWithoutPayload ? null : payload,
          digest: digestOf(payload),
          sent_at: resend?.at ?? run.due_at,
          doubt: RESTORED,
        },
    );
    if (rendered) this.#progress = { ...this.#progress, parts: presumed };
    const left = rendered ? undefined : { stop: { reason_code: 'no_reply', reason: RESTORED }, count: 1 };
    return {
      ending: endingOf(this.#order, this.#channel, this.#progress, left, true),
      whole: false,
      progress: this.#progress,
    };
  }

  #readChannel(): Promise<CurrentChannel | undefined> {
    return this.#around.store.currentOne(this.#channel.id);
  }

  #keyOf(index: number): string {
    const { task_code, seq, resend } = this.#order;
    return partKey(task_code, index, resend && seq);
  }

  #mayResend(part: SentPartRecord): boolean {
    return mayResend(part, this.#progress.tries, this.#adapter.limits(this.#channel.config).resendWindowMs, new Date());
  }

  #record(index: number, part: SentPartRecord | undefined, more: Partial<Progress> = {}): void {
    const parts = [...this.#progress.parts.slice(0, index), ...(part ? [part] : [])];
    this.#progress = { ...this.#progress, parts, ...more };
  }

  /** No longer than until the run is too late, so that it ends on time. */
  #waitUntil(at: number): Result {
    return { againAt: new Date(Math.min(at, Date.parse(this.#order.run.not_after) + 1)), progress: this.#progress };
  }

  #setBack(error: ChannelError): Result {
    const { tries } = this.#progress;
    const againAt = retryAt(error, tries, this.#order.run, new Date());
    return againAt ? { againAt, error, progress: { ...this.#progress, tries: tries + 1 } } : this.#end(stopFor(error));
  }

  #end(stop: Stop | undefined): Extract<Result, { ending: Ending }> {
    const progress = this.#progress;
    const left = stop && { stop, count: this.#partCount - progress.parts.length };
    return { ending: endingOf(this.#order, this.#channel, progress, left), whole: !stop, progress };
  }
}
