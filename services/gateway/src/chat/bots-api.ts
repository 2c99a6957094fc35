import { sql } from 'kysely';
import { z } from 'zod';
import { isTimezone } from '@countersign/calendar/zone';
import { CHAT_BOT_CONFIGS, CHAT_CALLBACK_PREFIX, CHAT_SECRET_FIELDS, SECRET_MASK } from '@countersign/contracts';
import { deleteChatBot, explainIssues, getChatBot, hasRole, listChatBots, putChatBot } from '@countersign/contracts';
import { readCursor, readFeed, Refusal, toPage, type ChatBot } from '@countersign/contracts';
import type { SecretBox } from '@countersign/database';
import { addJobs, call, hurryJobs, resolveAlert, serve, transact, type Service } from '@countersign/messaging';
import { newTraceparent } from '@countersign/telemetry';
import { PlatformFailure } from './platform.ts';
import { alertCause, BOTS_CHANGED, feedJob, findBot, type BotRow } from './store.ts';

export const BOTS_MAX = 20;

type Config = Record<string, unknown>;

export function serveBots<Tables>(service: Service<Tables>): void {
  const announce = (): void => service.nats.publish(BOTS_CHANGED);

  serve(service, putChatBot, async ({ params: { id }, body: { kind, config: given, language, enabled } }) => {
    const box = await service.secrets();
    const before = await findBot(service.sql, id);
    if (before && before.kind !== kind) {
      throw new Refusal(409, 'chat_bot_kind', `The bindings of "${id}" are ${before.kind} users. Use another id.`);
    }
    const saved = (before ? box.open(before.sealed_config) : {}) as Config;
    const config = withSecrets(kind, given, saved);
    const selfId = enabled ? await check(kind, config) : null;
    const { next_cursor } = await call(service, readFeed, { query: { cursor: 'now', limit: 1 } });
    return transact(service, async (unit) => {
      // A bot that was disabled starts at the present, instead of telling people old news.
      const { rows } = await sql<BotRow>`
        insert into chat_bot (id, kind, sealed_config, self_id, language, enabled, position)
        select ${id}, ${kind}, ${box.seal(config)}, ${selfId}, ${language}, ${enabled}, ${Number(next_cursor)}
        where (select count(*) from chat_bot where id <> ${id}) < ${BOTS_MAX}
        on conflict (id) do update set version = excluded.version, sealed_config = excluded.sealed_config,
          self_id = excluded.self_id, language = excluded.language, enabled = excluded.enabled,
          position = case when chat_bot.enabled then chat_bot.position else excluded.position end,
          connection_failure = null, send_failure = null
        returning *`.execute(unit.db);
      if (!rows[0]) throw new Refusal(409, 'too_many_chat_bots', `There may be ${BOTS_MAX} chat bots. Delete one.`);
      // In this order: a job that is just ending is either fenced, or gone in time to be added again.
      await hurryJobs(unit, feedJob, [id]);
      if (enabled) await addJobs(unit, feedJob, [{ key: id, payload: { traceparent: newTraceparent() } }]);
      if (before?.connection_failure) resolveAlert(unit, alertCause(id));
      unit.afterCommit(announce);
      return { ...view(rows[0], box, true), created: !before };
    });
  });

  serve(service, getChatBot, async ({ params: { id } }) =>
    view((await findBot(service.sql, id)) ?? botNotFound(id), await service.secrets(), true),
  );

  serve(service, listChatBots, async ({ query: { limit, cursor } }, { caller }) => {
    const box = await service.secrets();
    const after = readCursor(cursor, z.string()) ?? '';
    const { rows } =
      await sql<BotRow>`select * from chat_bot where id > ${after} order by id limit ${limit + 1}`.execute(service.sql);
    return toPage(
      rows,
      limit,
      (row) => view(row, box, hasRole(caller, 'admin')),
      ({ id }) => id,
    );
  });

  serve(service, deleteChatBot, ({ params: { id } }) =>
    transact(service, async (unit) => {
      const { numAffectedRows } = await sql`delete from chat_bot where id = ${id}`.execute(unit.db);
      if (!numAffectedRows) botNotFound(id);
      await sql`delete from job where kind = ${feedJob.name} and key = ${id}`.execute(unit.db);
      resolveAlert(unit, alertCause(id));
      unit.afterCommit(announce);
      return null;
    }),
  );
}

/** Checks a config, in which a mask stands for the saved secret. */
function withSecrets(kind: BotRow['kind'], given: Config, saved: Config): Config {
  const masked = CHAT_SECRET_FIELDS.filter((field) => given[field] === SECRET_MASK);
  if (masked.length > 0 && given.base_url !== saved.base_url) {
    throw new Refusal(400, 'chat_bot_invalid', 'Saved secrets never go to a new base_url. Give them again.');
  }
  const filled = { ...given, ...Object.fromEntries(masked.map((field) => [field, saved[field]])) };
  const { data, error } = CHAT_BOT_CONFIGS[kind].safeParse(filled);
  if (error) throw new Refusal(400, 'chat_bot_invalid', `config: ${explainIssues(error)}.`);
  if (data.timezone && !isTimezone(data.timezone))
    throw new Refusal(400, 'chat_bot_invalid', 'config: timezone: give an IANA zone, such as Asia/Shanghai.');
  return data;
}

async function check(kind: BotRow['kind'], config: Config): Promise<string | null> {
  const { platformOf } = await import('./bot.ts');
  try {
    return await platformOf({ kind, self_id: null }, config).check();
  } catch (error) {
    throw error instanceof PlatformFailure ? new Refusal(400, 'chat_bot_invalid', error.message) : error;
  }
}

function view(row: BotRow, box: SecretBox, showsConfig: boolean): ChatBot {
  const { id, kind, language, enabled } = row;
  const config = box.open(row.sealed_config) as Config;
  const masks = CHAT_SECRET_FIELDS.filter((field) => field in config).map((field) => [field, SECRET_MASK]);
  return {
    id,
    kind,
    language,
    enabled,
    config: showsConfig ? { ...config, ...Object.fromEntries(masks) } : {},
    callback_path: config.receive === 'long_connection' ? null : CHAT_CALLBACK_PREFIX + encodeURIComponent(id),
    heard_at: row.heard_at?.toISOString() ?? null,
    failure: row.connection_failure ?? row.send_failure,
  };
}

export function botNotFound(id: string): never {
  throw new Refusal(404, 'chat_bot_not_found', `There is no chat bot "${id}". GET /v1/chat/bots lists them.`);
}
