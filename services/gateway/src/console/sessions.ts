import { hash, randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import type { Migrations } from '@countersign/database';
import type { ServiceCore } from '@countersign/messaging';

export const consoleMigrations: Migrations = {
  '0080_console': `
    create table sign_in (
      sha256 text primary key,
      kind text not null check (kind in ('link', 'session')),
      actor text not null,
      token_sha256 text,
      expires_at timestamptz not null
    );
    create index on sign_in (actor);`,
};

export interface Holder {
  readonly actor: string;
  /** Set when a token was used to sign in. The session then has that token's limits, and ends with it. */
  readonly token_sha256: string | null;
}

/** One-time links and browser sessions. Only the hash of each secret is stored. */
export class SignIns {
  readonly #db: ServiceCore['sql'];

  constructor(service: ServiceCore) {
    this.#db = service.sql;
  }

  async issue(kind: 'link' | 'session', holder: Holder, validS: number): Promise<{ secret: string; expiresAt: Date }> {
    const secret = randomBytes(24).toString('base64url');
    const expiresAt = new Date(Date.now() + validS * 1000);
    await sql`
      insert into sign_in (sha256, kind, actor, token_sha256, expires_at)
      values (${hash('sha256', secret)}, ${kind}, ${holder.actor}, ${holder.token_sha256}, ${expiresAt})
    `.execute(this.#db);
    return { secret, expiresAt };
  }

  /** Of two who race for one link or session, only one gets it. */
  async take(kind: 'link' | 'session', secret: string): Promise<Holder | undefined> {
    const { rows } = await sql<Holder>`
      delete from sign_in where sha256 = ${hash('sha256', secret)} and kind = ${kind} and expires_at > now()
      returning actor, token_sha256
    `.execute(this.#db);
    return rows[0];
  }

  async findSession(secret: string): Promise<Holder | undefined> {
    const { rows } = await sql<Holder>`
      select actor, token_sha256 from sign_in
      where sha256 = ${hash('sha256', secret)} and kind = 'session' and expires_at > now()
    `.execute(this.#db);
    return rows[0];
  }

  async endAll(actor: string): Promise<void> {
    await sql`delete from sign_in where actor = ${actor}`.execute(this.#db);
  }

  async forgetExpired(): Promise<void> {
    await sql`delete from sign_in where expires_at <= now()`.execute(this.#db);
  }
}
