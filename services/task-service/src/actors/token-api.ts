import { sql, type Kysely, type Selectable } from 'kysely';
import { z } from 'zod';
import { createToken, hasRole, listTokens, readCursor, Refusal, requireScope } from '@countersign/contracts';
import { revokeToken, rotateToken, toPage, type Caller, type TokenInfo } from '@countersign/contracts';
import { serve, transact } from '@countersign/messaging';
import type { Tables, TaskService, TokenRow } from '../tables.ts';
import type { Directory } from './directory.ts';
import { newToken, tokenState } from './tokens.ts';

type Token = Selectable<TokenRow>;
type Terms = Pick<Token, 'actor_id' | 'name' | 'scopes' | 'expires_at'>;

export function serveTokens(service: TaskService, directory: Directory): void {
  const { log } = service;

  async function issue(db: Kysely<Tables>, terms: Terms, by: Caller): Promise<TokenInfo & { token: string }> {
    const { token, sha256 } = newToken();
    const row = await db
      .insertInto('token')
      .values({ ...terms, sha256 })
      .returningAll()
      .executeTakeFirstOrThrow();
    log.info({ token_id: row.id, actor: row.actor_id, by: by.id }, 'Issued a token');
    return { ...infoOf(row), token };
  }

  async function revoke(db: Kysely<Tables>, { id, actor_id }: Token, graceS: number, by: Caller): Promise<void> {
    const at = new Date(Date.now() + graceS * 1000);
    await db
      .updateTable('token')
      .set({ revoked_at: sql`least(revoked_at, ${at})` })
      .where('id', '=', id)
      .execute();
    log.info({ token_id: id, actor: actor_id, by: by.id }, 'Revoked a token');
  }

  serve(service, createToken, async ({ params: { id }, body }, { caller }) => {
    await directory.require(id);
    const expires_at = body.expires_at === undefined ? null : new Date(body.expires_at);
    if (expires_at && expires_at <= new Date()) {
      throw new Refusal(400, 'invalid_request', 'expires_at: has passed. Give a later time, or leave it out.');
    }
    return issue(
      service.db,
      { actor_id: id, name: body.name ?? null, scopes: body.scopes ?? null, expires_at },
      caller,
    );
  });

  serve(service, listTokens, async ({ params: { id }, query: { limit, cursor } }, { caller }) => {
    if (id !== caller.id) requireAdmin(caller, "list another actor's tokens");
    const after = readCursor(cursor, z.uuid());
    let query = service.db.selectFrom('token').selectAll().where('actor_id', '=', id);
    if (after)
      query = query.where(sql<boolean>`(created_at, id) > (select created_at, id from token where id = ${after})`);
    const rows = await query
      .orderBy('created_at')
      .orderBy('id')
      .limit(limit + 1)
      .execute();
    return toPage(rows, limit, infoOf, (row) => row.id);
  });

  serve(service, rotateToken, ({ params: { token_id }, body: { grace_s } }, { caller }) =>
    transact(service, async ({ db }) => {
      // A token that could rotate its actor's others could trade its own limits for theirs.
      if (token_id !== caller.token_id) requireAdmin(caller, 'rotate a token other than the one in use');
      const old = await lockToken(db, token_id);
      if (old.revoked_at || tokenState(old) !== 'active') {
        throw new Refusal(409, 'token_ended', 'This token is expired, revoked or rotated. Have an admin create one.');
      }
      await revoke(db, old, grace_s, caller);
      const { actor_id, name, scopes, expires_at } = old;
      return issue(db, { actor_id, name, scopes, expires_at }, caller);
    }),
  );

  serve(service, revokeToken, ({ params: { token_id } }, { caller }) =>
    transact(service, async ({ db }) => {
      const token = await lockToken(db, token_id);
      if (token.actor_id !== caller.id) requireAdmin(caller, "revoke another actor's token");
      else if (token_id !== caller.token_id) requireScope(caller, 'manage');
      await revoke(db, token, 0, caller);
      return null;
    }),
  );
}

async function lockToken(db: Kysely<Tables>, id: string): Promise<Token> {
  const token = await db.selectFrom('token').selectAll().where('id', '=', id).forUpdate().executeTakeFirst();
  if (!token)
    throw new Refusal(404, 'token_not_found', `There is no token ${id}. GET /v1/actors/{id}/tokens lists them.`);
  if (!token.from_environment) return token;
  throw new Refusal(
    409,
    'token_from_environment',
    'To replace this token, change COUNTERSIGN_ADMIN_TOKEN and restart.',
  );
}

function requireAdmin(caller: Caller, deed: string): void {
  if (!hasRole(caller, 'admin')) throw new Refusal(403, 'role_required', `Only an admin may ${deed}.`);
  requireScope(caller, 'manage');
}

function infoOf(token: Token): TokenInfo {
  const { id, actor_id: actor, name, scopes, expires_at, created_at } = token;
  const times = { expires_at: expires_at?.toISOString() ?? null, created_at: created_at.toISOString() };
  return { id, actor, name, scopes, state: tokenState(token), ...times };
}
