import { sql } from 'kysely';
import { findRunByUrl } from '@countersign/contracts';
import type { Migrations } from '@countersign/database';
import { serve } from '@countersign/messaging';
import type { TaskService } from '../tables.ts';

export const runAddressMigrations: Migrations = {
  // A reader's copy of an address may have another scheme and, from WeChat, parameters after the article's own.
  '0003_run_addresses': String.raw`
    create function address_key(url text) returns text language sql immutable strict as $$
      select md5(regexp_replace(regexp_replace(url, '^https?://', ''), '^(mp\.weixin\.qq\.com/s\?.*&idx=\d+).*', '\1'))
    $$;
    create index task_event_address on task_event (address_key(facts ->> 'url')) where facts ->> 'url' is not null`,
};

export function serveRunAddresses(service: TaskService): void {
  serve(service, findRunByUrl, async ({ url }) => {
    // The `+ 0` keeps the planner from walking the primary key backwards.
    const { rows } = await sql<{ task_code: string }>`
      select task_code from task where id = (
        select max(task_id + 0) from task_event
        where facts ->> 'url' is not null and address_key(facts ->> 'url') = address_key(${url}))`.execute(service.db);
    return rows[0]?.task_code ?? null;
  });
}
