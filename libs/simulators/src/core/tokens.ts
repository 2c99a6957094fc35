import { type Clock, SECOND } from './clock.ts';
import { randomId } from './text.ts';

export type TokenState = 'valid' | 'expired' | 'revoked' | 'unknown';

interface Token {
  value: string;
  expiresAt: number;
  revokedAt: number;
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
      this.#newest = { value: randomId(this.#prefix), expiresAt: now + lifeS * SECOND, revokedAt: Infinity };
      this.#issued.set(this.#newest.value, this.#newest);
    }
    return { token: this.#newest.value, leftS: Math.ceil((this.#newest.expiresAt - now) / SECOND) };
  }

  /** Ends every token so far, at once or after a grace period. */
  revoke(graceMs = 0): void {
    const at = this.#clock.now() + graceMs;
    for (const token of this.#issued.values()) token.revokedAt = Math.min(token.revokedAt, at);
    this.#newest = undefined;
  }

  state(value: string): TokenState {
    const token = this.#issued.get(value);
    if (!token) return 'unknown';
    if (token.revokedAt <= this.#clock.now()) return 'revoked';
    return token.expiresAt <= this.#clock.now() ? 'expired' : 'valid';
  }
}
