import type { z } from 'zod';
import type { ChannelKind } from '@countersign/contracts';

/** What an operator wrote: Markdown, before any platform's conversion. */
export interface Post {
  readonly title: string;
  readonly text: string;
  /** For platforms that publish articles. `cover` is the SHA-256 of an uploaded image. */
  readonly article?: { readonly cover?: string; readonly author?: string; readonly digest?: string };
}

/** What an error asks for next. An expired token is not here: adapters refresh it and repeat the call once. */
export type ErrorClass = 'retry' | 'quota' | 'config' | 'content';

export interface ChannelError {
  readonly class: ErrorClass;
  /** Stable, snake_case and the same on every platform that shares the cause; becomes the run's `reason_code`. */
  readonly code: string;
  /** The cause, with the platform's own code. Never holds a secret. */
  readonly message: string;
  readonly whatToDo: string;
  readonly retryAfterMs?: number;
}

/** A platform's reply as it came, less secrets and cut to a few kilobytes. */
export interface Reply {
  readonly status: number;
  readonly body: string;
}

export type CheckResult =
  /** `unchecked` lists, in words, what cannot be known without posting. */
  | {
      readonly ok: true;
      readonly unchecked: readonly string[];
      /** Why this channel, which can post, cannot prove a post by looking it up, as its config otherwise would. */
      readonly noReadBack?: string;
    }
  | { readonly ok: false; readonly error: ChannelError };

export type Prepared<Payload> =
  | { readonly ok: true; readonly payload: Payload }
  | { readonly ok: false; readonly error: ChannelError };

export type SendOutcome =
  /** The platform answered and did not plainly refuse. Whether that proves anything is for `confirm` to say. */
  | { readonly kind: 'answered'; readonly reply: Reply }
  /** The request provably had no effect, so it may be sent again. */
  | { readonly kind: 'refused'; readonly error: ChannelError; readonly reply?: Reply }
  /** The request may have taken effect: a timeout, a cut connection, a 5xx. */
  | { readonly kind: 'unknown'; readonly error: ChannelError; readonly reply?: Reply };

/** One message to send. `key` is 32 hex digits, unique to the run and part, and the same on a safe resend. */
export interface Part<Payload> {
  readonly key: string;
  readonly payload: Payload;
}

/** What the dispatcher recorded of a part. There is no `reply` when the outcome of the send is unknown. */
export interface SentPart<Payload> extends Part<Payload> {
  readonly sentAt: Date;
  readonly reply?: Reply;
  /** The reply of an `unknown` outcome, if it had one. It may explain a failure, and proves nothing. */
  readonly unclearReply?: Reply;
  /** Verified callbacks that the platform has pushed about this part, oldest first. */
  readonly callbacks: readonly unknown[];
  /** The `platformId` of an earlier finding, if any. */
  readonly platformId?: string;
}

export type Finding =
  | {
      readonly kind: 'proven';
      readonly proof: 'read_back' | 'acknowledged';
      readonly platformId?: string;
      readonly url?: string;
      /** The platform's record on which the proof rests. */
      readonly record: Reply;
    }
  /** Nothing is known yet. `error` says why, when the look-up itself failed. */
  | { readonly kind: 'pending'; readonly platformId?: string; readonly error?: ChannelError }
  /** Asking again cannot help. `mayBeLive` is false only when the platform says that no reader has it. */
  | { readonly kind: 'failed'; readonly error: ChannelError; readonly mayBeLive: boolean; readonly record?: Reply };

/** State that all replicas share for one channel, kept sealed in PostgreSQL. */
export interface ChannelState {
  /** The value under `name`. When it is absent, expired or equal to `stale`, `make` gives the next. */
  remember(name: string, make: () => Promise<{ value: string; ttlMs: number }>, stale?: string): Promise<string>;
}

export interface ChannelContext<Config> {
  readonly config: Config;
  readonly state: ChannelState;
  /** The bytes of an uploaded image, by its SHA-256. */
  readonly image: (sha256: string) => Promise<Uint8Array | undefined>;
  /** Set unless an admin entered the config's addresses. */
  readonly publicOnly?: boolean;
  readonly traceparent?: string;
}

export interface RateLimit {
  readonly count: number;
  readonly perMs: number;
}

export interface ChannelLimits {
  /** The best proof that this configuration can give; `bare_ok` is a reply that says only "received". */
  readonly bestProof: 'read_back' | 'acknowledged' | 'attested' | 'bare_ok';
  /** Sends that the platform allows; all of them hold at once. */
  readonly sendRates: readonly RateLimit[];
  /** Calls of `confirm` that the platform's quota allows. */
  readonly confirmRates: readonly RateLimit[];
  /** What the platform counts each rate by, such as a robot. Channels that agree share it; by default none does. */
  readonly countedBy?: { readonly sends: readonly unknown[]; readonly lookUps?: readonly unknown[] };
  /** Whether `check` calls the address that posts go to, and so may count as a send. */
  readonly checkIsSend?: boolean;
  /** For how long a repeat under the same key has no second effect; 0 where the platform promises nothing. */
  readonly resendWindowMs: number;
  /** Whether `confirm` can notice that a proven post was taken down later. */
  readonly seesTakedown: boolean;
}

/** An HTTP request that a platform, or anyone who knows the address, made to a channel's callback address. */
export interface CallbackRequest {
  readonly method: string;
  /** URL-decoded. */
  readonly query: Readonly<Record<string, string | undefined>>;
  readonly body: string;
}

export interface CallbackEvent {
  /** The same on every delivery of one event, and unique within the channel. */
  readonly id: string;
  /** Equals `platformIdOf` the part that it is about. It may arrive first, or be about a post that is not ours. */
  readonly platformId: string;
  /** Plain JSON, for `SentPart.callbacks`. */
  readonly payload: unknown;
}

/** `answer` goes back as plain text; for an event, only once that is stored. */
export type CallbackReading =
  | { readonly kind: 'event'; readonly event: CallbackEvent; readonly answer: Reply }
  /** The platform's test of the address, or a genuine push that is about no post. */
  | { readonly kind: 'handshake' | 'ignored'; readonly answer: Reply }
  | { readonly kind: 'refused'; readonly error: ChannelError; readonly answer: Reply };

/**
 * One platform. Methods report what the platform did as values and throw only on a bug or a fault of ours.
 * Payloads are plain JSON: they are stored with the intent and handed to the confirmer.
 */
export interface ChannelAdapter<Config = unknown, Payload = unknown> {
  readonly kind: ChannelKind;
  readonly config: z.ZodType<Config>;
  /** Config fields that are never shown again. */
  readonly secretFields: readonly string[];
  /** `confirm` needs only a part's key and reply, so a digest of the payload is kept instead of a copy. Not with `prepare`. */
  readonly confirmsWithoutPayload?: true;
  limits(config: Config): ChannelLimits;
  /** Checks credentials, permission and reachability without posting. */
  check(context: ChannelContext<Config>): Promise<CheckResult>;
  /** The config for a test message, where a real post is too much for one. */
  forTest?(config: Config): Config;
  /** Converts the post and splits it into messages that each fit the platform. Pure. */
  render(post: Post, config: Config): Prepared<Payload[]>;
  /** Where only the far end knows how a rendered message splits, asks it. Callers use `messagesOf`, which does both. */
  split?(payload: Payload, context: ChannelContext<Config>): Promise<Prepared<Payload[]>>;
  /** Steps that no reader sees and that are safe to repeat, such as uploads. Runs before the intent is recorded. */
  prepare?(part: Part<Payload>, context: ChannelContext<Config>): Promise<Prepared<Payload>>;
  /** The one request that readers may see. Never repeats a request that may have taken effect. */
  send(part: Part<Payload>, context: ChannelContext<Config>): Promise<SendOutcome>;
  /** Judges the platform's reply and record; with no reply, looks the post up. Never posts. */
  confirm(part: SentPart<Payload>, context: ChannelContext<Config>): Promise<Finding>;
  /** Verifies and reads a pushed callback. Pure. */
  readCallback?(request: CallbackRequest, config: Config): CallbackReading;
  /** What callbacks about a sent part carry as their `platformId`, if its reply tells. Pure. */
  platformIdOf?(part: Part<Payload> & { readonly reply?: Reply }): string | undefined;
}
