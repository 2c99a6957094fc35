import { type Clock, SECOND } from './clock.ts';
import { randomId } from './text.ts';

export type TokenState = 'valid' | 'expired' | 'revoked' | 'unknown';

interface Token {
  value: string;
  expiresAt: number;
  revoked: boolean;
}

/** One family of access tokens. */
export class Tokens {
  readonly #clock: Clock;
  readonly #prefix: string;
  readonly #issued = new Map<string, Token>();
  #newest: Token | undefined;

  constructor(clock: Clock, prefix: string) {
    this.#clock = clock;
    this.#prefix = prefix;
  }

  /** Every token handed out, for tests that look for leaks. */
  get issued(): string[] {
    return [...this.#issued.keys()];
  }

  /** The newest token while more than `renewBelowMs` of its life remain, or else a new one. */
  grant(lifeS: number, renewBelowMs: number): { token: string; leftS: number } {
    const now = this.#clock.now();
    if (!this.#newest || this.#newest.expiresAt - now <= renewBelowMs) {
      this.#newest = { value: randomId(this.#prefix), expiresAt: now + lifeS * SECOND, revoked: false };
      this.#issued.set(this.#newest.value, this.#newest);
    }
    return { token: this.#newest.value, leftS: Math.ceil((this.#newest.expiresAt - now) / SECOND) };
  }

  /** Ends every token so far. */
  revoke(): void {
    for (const token of this.#issued.values()) token.revoked = true;
    this.#newest = undefined;
  }

  state(value: string): TokenState {
    const token = this.#issued.get(value);
    if (!token) return 'unknown';
    if (token.revoked) return 'revoked';
    return token.expiresAt <= this.#clock.now() ? 'expired' : 'valid';
  }
}
