// Taking access away, and giving it back: a whole actor's, or a source's broker login.
import { sql } from 'kysely';
import { disableActor, enableActor, Refusal, revokeBrokerLogin, rotateBrokerLogin } from '@countersign/contracts';
import type { Caller } from '@countersign/contracts';
import { serve } from '@countersign/messaging';
import { UNFINISHED } from '../rules/transitions.ts';
import type { TaskService } from '../tables.ts';
import { endBrokerLogin, grantBrokerLogin } from './broker-login.ts';
import type { Directory } from './directory.ts';
import { ADMIN } from './tokens.ts';

export function serveLockout(service: TaskService, directory: Directory): void {
  const { db, log } = service;

  async function setDisabled(id: string, disabled: boolean, by: Caller): Promise<Caller['kind']> {
    const actor = await db
      .updateTable('actor')
      .set({ disabled })
      .where('id', '=', id)
      .returning('kind')
      .executeTakeFirst();
    if (!actor) throw new Refusal(404, 'actor_not_found', `There is no actor "${id}". Check the id.`);
    directory.forget(id);
    log.info({ actor: id, by: by.id }, disabled ? 'Disabled an actor' : 'Enabled an actor');
    return actor.kind;
  }

  async function requireSource(id: string): Promise<void> {
    if ((await directory.require(id)).kind === 'system') return;
    throw new Refusal(409, 'not_a_source', `${id} has no broker login: only actors of kind system do.`);
  }

  serve(service, disableActor, async ({ params: { id } }, { caller }) => {
    if (id === caller.id || id === ADMIN) {
      throw new Refusal(
        409,
        'actor_needed',
        `You cannot disable yourself or "${ADMIN}": nobody might be left to undo it.`,
      );
    }
    const user = await db
      .selectFrom('actor')
      .select('id')
      .where((is) => is.and({ default_acceptor: id, disabled: false }))
      .where('id', '<>', id)
      .executeTakeFirst();
    if (user)
      throw new Refusal(409, 'actor_needed', `${id} is the default_acceptor of ${user.id}. Name another first.`);
    if ((await setDisabled(id, true, caller)) === 'system') await endBrokerLogin(service, id);
    const { open_tickets } = await db
      .selectFrom('task')
      .select(sql<number>`count(*)`.as('open_tickets'))
      .where('status', 'in', UNFINISHED)
      .where(sql<boolean>`${id} in (executor, acceptor)`)
      .executeTakeFirstOrThrow();
    return { id, open_tickets };
  });

  serve(service, enableActor, async ({ params: { id } }, { caller }) => {
    await setDisabled(id, false, caller);
    return null;
  });

  serve(service, rotateBrokerLogin, async ({ params: { id } }) => {
    await requireSource(id);
    const nats_url = await grantBrokerLogin(service, id);
    if (!nats_url) throw foreignBroker();
    return { nats_url };
  });

  serve(service, revokeBrokerLogin, async ({ params: { id } }) => {
    await requireSource(id);
    if (!(await endBrokerLogin(service, id))) throw foreignBroker();
    return null;
  });
}

function foreignBroker(): Refusal {
  return new Refusal(
    409,
    'broker_not_ours',
    "Countersign does not run this broker. Change the login in the broker's own settings.",
  );
}
