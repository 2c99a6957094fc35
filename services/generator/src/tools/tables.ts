import type { Kysely } from 'kysely';
import type { ToolServer } from '@countersign/contracts';
import type { Migrations } from '@countersign/database';
import type { ServiceCore } from '@countersign/messaging';

export interface ToolServerRow {
  id: string;
  /** A `ToolAccess`. The address is sealed too, since some servers take their key in its query. */
  sealed: string;
  shown: Omit<ToolServer, 'id'>;
}

export function toolServersOf(service: ServiceCore): Kysely<{ tool_server: ToolServerRow }> {
  return service.sql as Kysely<{ tool_server: ToolServerRow }>;
}

export function findToolServer(service: ServiceCore, id: string): Promise<ToolServerRow | undefined> {
  return toolServersOf(service).selectFrom('tool_server').selectAll().where('id', '=', id).executeTakeFirst();
}

export const toolMigrations: Migrations = {
  '0102_tool_servers': 'create table tool_server (id text primary key, sealed text not null, shown jsonb not null)',
};
