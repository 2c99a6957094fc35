import { hash, randomBytes } from 'node:crypto';
import { SetupError } from '@countersign/database';
import type { TokenInfo } from '@countersign/contracts';
import type { TaskService, TokenRow } from '../tables.ts';

export const ADMIN = 'admin';
const ADMIN_TOKEN_CHARS_MIN = 20;

/** Tokens are random and long, so a plain hash keeps them safe at rest. */
export function newToken(): { token: string; sha256: string } {
  const token = `cs_${randomBytes(24).toString('base64url')}`;
  return { token, sha256: hash('sha256', token) };
}

/** `revoked_at` lies ahead while a rotated token has its grace. */
export function tokenState({
  expires_at,
  revoked_at,
}: Pick<TokenRow, 'expires_at' | 'revoked_at'>): TokenInfo['state'] {
  const now = new Date();
  if (revoked_at && revoked_at <= now) return 'revoked';
  return expires_at && expires_at <= now ? 'expired' : 'active';
}

/** Makes COUNTERSIGN_ADMIN_TOKEN the token of the actor `admin`, in place of the one that the variable held before. */
export async function adoptAdminToken({ db, log }: TaskService): Promise<void> {
  const token = process.env.COUNTERSIGN_ADMIN_TOKEN;
  if (!token) {
    const anyActor = await db.selectFrom('actor').select('id').limit(1).executeTakeFirst();
    if (!anyActor) log.warn('Nobody can sign in yet. Set COUNTERSIGN_ADMIN_TOKEN and start again.');
    return;
  }
  if (token.length < ADMIN_TOKEN_CHARS_MIN) {
    const advice = 'Make one with `openssl rand -hex 24`.';
    throw new SetupError(`COUNTERSIGN_ADMIN_TOKEN needs at least ${ADMIN_TOKEN_CHARS_MIN} characters. ${advice}`);
  }
  const sha256 = hash('sha256', token);
  await db.transaction().execute(async (trx) => {
    await trx
      .insertInto('actor')
      .values({ id: ADMIN, kind: 'human', roles: ['admin'], pools: [], speaks_for: [], default_acceptor: null })
      .onConflict((conflict) => conflict.column('id').doUpdateSet({ roles: ['admin'] }))
      .execute();
    await trx.deleteFrom('token').where('from_environment', '=', true).where('sha256', '<>', sha256).execute();
    await trx
      .insertInto('token')
      .values({ sha256, actor_id: ADMIN, from_environment: true })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  });
}
