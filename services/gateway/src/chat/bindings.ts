import { hash, randomInt } from 'node:crypto';
import { sql, type QueryExecutorProvider } from 'kysely';
import { z } from 'zod';
import { createChatCode, deleteChatBinding, findActor, hasRole, listChatBindings } from '@countersign/contracts';
import { putChatBinding, readCursor, Refusal, requireScope, toPage } from '@countersign/contracts';
import type { Caller, ChatBinding } from '@countersign/contracts';
import { call, serve, type ServiceCore } from '@countersign/messaging';
import { botNotFound } from './bots-api.ts';
import { findBinding, findBot, type BindingRow } from './store.ts';

const CODE_LIFE_MS = 10 * 60_000;
/** Without look-alikes. Twelve of them are 59 bits, which nobody guesses in ten minutes of chat. */
const CODE_LETTERS = '23456789ABCDEFGHJKMNPQRSTUVWXYZ';
const CODE_LENGTH = 12;

const digestOf = (code: string): string =>
  hash(
    'sha256',
    code
      .normalize('NFKC')
      .toUpperCase()
      .replace(/[^A-Z\d]/g, ''),
  );

export function serveBindings(service: ServiceCore): void {
  const db = service.sql;

  async function requireActor(id: string): Promise<void> {
    if (await call(service, findActor, { id })) return;
    throw new Refusal(400, 'unknown_actor', `There is no enabled actor "${id}". GET /v1/actors lists them.`);
  }

  serve(service, createChatCode, async ({ body }, { caller }) => {
    const { actor = caller.id } = body;
    requireSelfOrAdmin(caller, actor);
    // A chat account can do all of this, so a token that cannot must not make one.
    for (const scope of ['read', 'request', 'work', 'judge'] as const) requireScope(caller, scope);
    await requireActor(actor);
    const letters = Array.from({ length: CODE_LENGTH }, () => CODE_LETTERS.charAt(randomInt(CODE_LETTERS.length)));
    const code = letters.join('').replace(/.{4}(?=.)/g, '$&-');
    const expires = new Date(Date.now() + CODE_LIFE_MS);
    await sql`
      insert into chat_code values (${actor}, ${digestOf(code)}, ${caller.id}, ${expires})
      on conflict (actor) do update set sha256 = excluded.sha256, issued_by = excluded.issued_by,
        expires_at = excluded.expires_at, used_by_message = null`.execute(db);
    return { code, actor, message: `bind ${code}`, expires_at: expires.toISOString() };
  });

  serve(service, putChatBinding, async ({ params: { bot, user_id }, body: { actor } }, { caller }) => {
    if (!(await findBot(db, bot))) botNotFound(bot);
    await requireActor(actor);
    const created = !(await findBinding(db, bot, user_id));
    return { ...view(await bind(db, { bot, user_id, actor, bound_by: caller.id })), created };
  });

  serve(service, listChatBindings, async ({ query: { bot = null, limit, cursor, ...query } }, { caller }) => {
    const actor = query.actor ?? (hasRole(caller, 'admin') ? null : caller.id);
    if (actor) requireSelfOrAdmin(caller, actor);
    const [afterBot, afterUser] = readCursor(cursor, z.tuple([z.string(), z.string()])) ?? ['', ''];
    const { rows } = await sql<BindingRow>`
      select * from chat_binding
      where (bot, user_id) > (${afterBot}, ${afterUser}) and bot = coalesce(${bot}, bot) and actor = coalesce(${actor}, actor)
      order by bot, user_id limit ${limit + 1}`.execute(db);
    return toPage(rows, limit, view, (row) => [row.bot, row.user_id]);
  });

  serve(service, deleteChatBinding, async ({ params: { bot, user_id } }, { caller }) => {
    const binding = await findBinding(db, bot, user_id);
    if (!binding) {
      throw new Refusal(
        404,
        'chat_binding_not_found',
        `${user_id} is not bound on "${bot}". GET /v1/chat/bindings lists who is.`,
      );
    }
    requireSelfOrAdmin(caller, binding.actor);
    await sql`delete from chat_binding where bot = ${bot} and user_id = ${user_id}`.execute(db);
    return null;
  });
}

/** Binds the sender of a message to a code's actor, and gives that actor. Only that message can use the code again. */
export async function redeem(
  db: QueryExecutorProvider,
  bot: string,
  message: { id: string; user: string },
  code: string,
): Promise<string | undefined> {
  const use = `${bot} ${message.user} ${message.id}`;
  const { rows } = await sql<{ actor: string; issued_by: string }>`
    update chat_code set used_by_message = ${use}
    where sha256 = ${digestOf(code)} and expires_at > ${new Date()} and coalesce(used_by_message, ${use}) = ${use}
    returning actor, issued_by`.execute(db);
  if (!rows[0]) return undefined;
  const { actor, issued_by } = rows[0];
  await bind(db, { bot, user_id: message.user, actor, bound_by: issued_by });
  return actor;
}

async function bind(db: QueryExecutorProvider, binding: Omit<ChatBinding, 'created_at'>): Promise<BindingRow> {
  const { rows } = await sql<BindingRow>`
    insert into chat_binding (bot, user_id, actor, bound_by)
    values (${binding.bot}, ${binding.user_id}, ${binding.actor}, ${binding.bound_by})
    on conflict (bot, user_id) do update set actor = excluded.actor, bound_by = excluded.bound_by, created_at = now()
    returning *`.execute(db);
  return rows[0] as BindingRow;
}

function requireSelfOrAdmin(caller: Caller, actor: string): void {
  if (caller.id === actor || hasRole(caller, 'admin')) return;
  throw new Refusal(403, 'role_required', `Only ${actor} or an admin can manage the chat accounts of ${actor}.`);
}

function view({ bot, user_id, actor, bound_by, created_at }: BindingRow): ChatBinding {
  return { bot, user_id, actor, bound_by, created_at: created_at.toISOString() };
}
