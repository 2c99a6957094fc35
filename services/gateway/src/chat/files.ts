import { sql } from 'kysely';
import { storable, type Caller, type EvidenceItem } from '@countersign/contracts';
import { storeFile } from '../evidence/store.ts';
import type { Bot } from './bot.ts';
import type { Attachment } from './platform.ts';

const NAME_CHARS_MAX = 255;
const ANY_TICKET = '';

/** Stores files in the ledger, and holds them for their sender's next submission. Gives their names. */
export async function holdFiles(
  bot: Bot,
  { user, caller }: { user: string; caller: Caller },
  attachments: readonly Attachment[],
  task_code: string = ANY_TICKET,
): Promise<string[]> {
  const names: string[] = [];
  for (const attachment of attachments) {
    const file = await bot.platform.download(attachment);
    const name = storable(file.name, NAME_CHARS_MAX).trim() || 'file';
    const { sha256 } = await storeFile(bot.service, caller, [file.bytes]);
    await sql`
      insert into chat_file values (${bot.id}, ${user}, ${task_code}, ${sha256}, ${name})
      on conflict (bot, user_id, task_code, sha256) do update set name = excluded.name, created_at = now()`.execute(
      bot.service.sql,
    );
    names.push(name);
  }
  return names;
}

export async function heldFiles(bot: Bot, user: string, task_code: string): Promise<EvidenceItem[]> {
  const { rows } = await sql<EvidenceItem>`
    select distinct on (sha256) 'upload' as kind, name, sha256 from chat_file
    where bot = ${bot.id} and user_id = ${user}
      and (task_code = ${task_code} or task_code = ${ANY_TICKET} and created_at > now() - interval '1 hour')`.execute(
    bot.service.sql,
  );
  return rows;
}

export async function releaseFiles(bot: Bot, user: string, task_code: string): Promise<void> {
  await sql`
    delete from chat_file where bot = ${bot.id} and user_id = ${user} and task_code in (${task_code}, ${ANY_TICKET})`.execute(
    bot.service.sql,
  );
}
