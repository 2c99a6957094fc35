import { hash } from 'node:crypto';
import type { ChannelError, ChannelState } from '../adapter.ts';
import type { Answer } from './answer.ts';

/** A token is given up this long before the platform would, or at half its life if that is later. */
const EXPIRY_MARGIN_MS = 5 * 60_000;

export interface TokenSource {
  readonly state: ChannelState;
  /** Everything that the token depends on, so that an edited channel never uses its predecessor's. */
  readonly credentials: readonly (string | undefined)[];
  issue(): Promise<{ token: string; lifeSeconds: number } | { error: ChannelError }>;
}

class NoToken extends Error {
  readonly reason: ChannelError;

  constructor(reason: ChannelError) {
    super(reason.message);
    this.reason = reason;
  }
}

/** Makes a call with the token that replicas share. If the platform rejects it, repeats the call once with a new one. */
export async function withToken(source: TokenSource, call: (token: string) => Promise<Answer>): Promise<Answer> {
  const name = `token:${hash('sha256', JSON.stringify(source.credentials)).slice(0, 16)}`;
  const make = async (): Promise<{ value: string; ttlMs: number }> => {
    const issued = await source.issue();
    if ('error' in issued) throw new NoToken(issued.error);
    const lifeMs = issued.lifeSeconds * 1000;
    return { value: issued.token, ttlMs: Math.max(lifeMs - EXPIRY_MARGIN_MS, lifeMs / 2) };
  };
  try {
    const token = await source.state.remember(name, make);
    const answer = await call(token);
    if (answer.kind !== 'refused' || answer.error.code !== 'token_rejected') return answer;
    return await call(await source.state.remember(name, make, token));
  } catch (cause) {
    if (!(cause instanceof NoToken)) throw cause;
    // However the token call failed, the call itself had no effect.
    const { reason } = cause;
    const whatToDo =
      reason.class === 'retry'
        ? 'Nothing was posted. If it lasts, check that this host can reach the platform.'
        : reason.whatToDo;
    return { kind: 'refused', error: { ...reason, message: `No access token. ${reason.message}`, whatToDo } };
  }
}
