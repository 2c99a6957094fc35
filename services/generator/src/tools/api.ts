import { z } from 'zod';
import {
  deleteToolServer,
  getToolServer,
  isPublicOnly,
  listToolServers,
  maskAddress,
  putToolServer,
  Refusal,
  SECRET_MASK,
  showAddress,
  unmaskAddress,
  type Caller,
  type ToolServer,
  type ToolServerSettings,
} from '@countersign/contracts';
import { selectPage } from '@countersign/database';
import { serve, type ServiceCore } from '@countersign/messaging';
import { accessOf, isReadOnly } from './allowed.ts';
import { connect, TOOL_TIMEOUT_MS, ToolFailure, type ToolAccess } from './connection.ts';
import { findToolServer, toolServersOf, type ToolServerRow } from './tables.ts';

export function serveToolServers(service: ServiceCore): void {
  const db = toolServersOf(service);

  serve(service, putToolServer, ({ params, body }, { caller }) => save(service, params.id, body, caller));

  serve(service, getToolServer, async ({ params: { id } }, { caller }) => {
    const row = await findToolServer(service, id);
    if (!row) throw notFound(id);
    return view(row, caller);
  });

  serve(service, listToolServers, ({ query }, { caller }) =>
    selectPage(db.selectFrom('tool_server').selectAll(), query, {
      by: { id: z.string() },
      view: (row) => view(row, caller),
    }),
  );

  serve(service, deleteToolServer, async ({ params: { id } }) => {
    const { numDeletedRows } = await db.deleteFrom('tool_server').where('id', '=', id).executeTakeFirstOrThrow();
    if (numDeletedRows === 0n) throw notFound(id);
    return null;
  });
}

async function save(
  service: ServiceCore,
  id: string,
  settings: ToolServerSettings,
  saver: Caller,
): Promise<ToolServer & { created: boolean }> {
  const before = await findToolServer(service, id);
  const access = withKeptSecrets(settings, before && (await accessOf(service, before)), saver);
  const connection = await connect(access, AbortSignal.timeout(TOOL_TIMEOUT_MS), service.log).catch(
    (error: unknown) => {
      throw error instanceof ToolFailure
        ? new Refusal(400, 'tool_server_invalid', `${error.message} Nothing was saved.`)
        : error;
    },
  );
  await connection.close();
  const { read_only_tools } = settings;
  const shown: ToolServerRow['shown'] = {
    url: maskAddress(access.url),
    token: access.token ? SECRET_MASK : null,
    read_only_tools,
    tools: connection.tools.map((tool) => ({ name: tool.name, read_only: isReadOnly(tool, read_only_tools) })),
    updated_at: new Date().toISOString(),
  };
  const values = { sealed: (await service.secrets()).seal(access), shown };
  await toolServersOf(service)
    .insertInto('tool_server')
    .values({ id, ...values })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(values))
    .execute();
  return { ...view({ id, ...values }, saver), created: !before };
}

/** A saved secret goes only to the address that it was given for. */
function withKeptSecrets(
  { url: given, token }: ToolServerSettings,
  saved: ToolAccess | undefined,
  saver: Caller,
): ToolAccess {
  const url = unmaskAddress(given, saved?.url);
  if (!url || (token === SECRET_MASK && !(saved?.token && saved.url === url))) {
    throw new Refusal(
      400,
      'tool_server_invalid',
      'No secret is saved for this server at this url. Send the secret itself.',
    );
  }
  const publicOnly = isPublicOnly(saver, saved?.url === url ? saved.publicOnly : undefined);
  return { url, token: token === SECRET_MASK ? saved?.token : token || undefined, publicOnly };
}

function view({ id, shown }: ToolServerRow, viewer: Caller): ToolServer {
  return { id, ...shown, url: showAddress(shown.url, viewer) };
}

function notFound(id: string): Refusal {
  return new Refusal(404, 'tool_server_not_found', `There is no tool server "${id}". GET /v1/tool-servers lists them.`);
}
