import { z } from 'zod';
import { createActor, findActor, listActors, Refusal, resolveToken } from '@countersign/contracts';
import { updateActor, whoAmI, type Caller } from '@countersign/contracts';
import { selectPage } from '@countersign/database';
import { serve } from '@countersign/messaging';
import { unknownActor } from '../rules/parties.ts';
import type { TaskService } from '../tables.ts';
import { grantBrokerLogin } from './broker-login.ts';
import { ACTOR_COLUMNS, type Directory } from './directory.ts';
import { newToken, tokenState } from './tokens.ts';

export function serveActors(service: TaskService, directory: Directory): void {
  const { db } = service;

  async function requireAcceptor({ default_acceptor: id }: Pick<Caller, 'default_acceptor'>): Promise<void> {
    if (id === null || (await directory.find(id))) return;
    throw new Refusal(400, 'unknown_actor', `default_acceptor: ${unknownActor(id).message}`);
  }

  /** Of a disabled actor too, which keeps its id and may be changed. */
  const kindOf = (id: string): Promise<Pick<Caller, 'kind'> | undefined> =>
    db.selectFrom('actor').select('kind').where('id', '=', id).executeTakeFirst();

  serve(service, createActor, async ({ body: actor }) => {
    const { id } = actor;
    const taken = new Refusal(
      409,
      'actor_exists',
      `There is already an actor "${id}". PUT /v1/actors/${id} changes it.`,
    );
    if (await kindOf(id)) throw taken;
    await requireAcceptor(actor);
    // Before the actor is stored, so that a failure here leaves the request safe to send again.
    const nats_url = actor.kind === 'system' ? await grantBrokerLogin(service, id) : undefined;
    const { token, sha256 } = newToken();
    await db.transaction().execute(async (trx) => {
      const stored = await trx
        .insertInto('actor')
        .values(actor)
        .onConflict((conflict) => conflict.doNothing())
        .returning('id')
        .executeTakeFirst();
      if (!stored) throw taken;
      await trx.insertInto('token').values({ sha256, actor_id: id }).execute();
    });
    return { actor, token, nats_url };
  });

  serve(service, updateActor, async ({ params: { id }, body }) => {
    const before = await kindOf(id);
    if (!before) throw new Refusal(404, 'actor_not_found', unknownActor(id).message);
    if (before.kind !== body.kind) {
      throw new Refusal(
        409,
        'kind_fixed',
        `${id} is of kind ${before.kind}, which cannot change. Create another actor.`,
      );
    }
    await requireAcceptor(body);
    await db.updateTable('actor').set(body).where('id', '=', id).execute();
    directory.forget(id);
    return { id, ...body };
  });

  serve(service, listActors, ({ query }) => {
    const actors = db.selectFrom('actor').select([...ACTOR_COLUMNS, 'disabled']);
    return selectPage(actors, query, { by: { id: z.string() }, view: (actor) => actor });
  });

  serve(service, whoAmI, (_input, { caller }) => caller);

  serve(service, findActor, async ({ id }) => (await directory.find(id)) ?? null);

  serve(service, resolveToken, async ({ sha256 }) => {
    const found = await db
      .selectFrom('token')
      .innerJoin('actor', 'actor.id', 'token.actor_id')
      .select(ACTOR_COLUMNS.map((column) => `actor.${column}` as const))
      .select(['token.id as token_id', 'scopes', 'expires_at', 'revoked_at', 'disabled'])
      .where('sha256', '=', sha256)
      .executeTakeFirst();
    if (!found) return null;
    const { scopes, expires_at, revoked_at, disabled, ...actor } = found;
    if (disabled) throw new Refusal(401, 'actor_disabled', `${actor.id} is disabled. Ask an admin.`);
    const state = tokenState({ expires_at, revoked_at });
    if (state === 'active') return { ...actor, scopes: scopes ?? undefined };
    throw new Refusal(401, `token_${state}`, `This token is ${state}. Ask an admin for a new one.`);
  });
}
