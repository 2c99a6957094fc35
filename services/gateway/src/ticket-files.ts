import type { FastifyInstance, FastifyRequest } from 'fastify';
import { checkCommands, exportTasks, importTasks, listActors, listTasks } from '@countersign/contracts';
import { requireScope, sendCommands } from '@countersign/contracts';
import { call, type ServiceCore } from '@countersign/messaging';
import { atOnce } from './at-once.ts';
import type { Authenticate } from './authenticate.ts';
import { withoutBlanks } from './operations.ts';
import { readInput } from './read-input.ts';

/** A workbook's texts are held in memory while it is read. */
const IMPORTS_AT_ONCE = 2;

/** Tickets as files, for the console and other HTTP callers. The readers and writers load at first use. */
export function routeTicketFiles(app: FastifyInstance, service: ServiceCore, authenticate: Authenticate): void {
  const inTurn = atOnce(IMPORTS_AT_ONCE, 'imports');
  const onRequest = async (request: FastifyRequest): Promise<void> => {
    request.caller = await authenticate(request);
  };

  app.register(async (raw) => {
    raw.removeAllContentTypeParsers();
    raw.addContentTypeParser('*', { parseAs: 'buffer' }, async (_request: unknown, bytes: Buffer) => bytes);
    raw.post(importTasks.http?.path ?? '', { onRequest }, async ({ caller, query, body }) => {
      requireScope(caller, 'request');
      const {
        dry_run: dryRun,
        date_order: dateOrder,
        timezone,
        sheet,
      } = readInput(importTasks.input.shape.query, withoutBlanks(query));
      const { importTickets } = await import('@countersign/ticket-files');
      return inTurn(caller.id, () =>
        importTickets((body as Buffer | undefined) ?? new Uint8Array(), {
          dryRun,
          dateOrder,
          timezone,
          sheet,
          listActors: (page) => call(service, listActors, { query: page }, { caller }),
          send: (commands) => call(service, dryRun ? checkCommands : sendCommands, { body: commands }, { caller }),
        }),
      );
    });
  });

  app.get(exportTasks.http?.path ?? '', { onRequest, exposeHeadRoute: false }, async ({ caller, query }, reply) => {
    const { format, language, timezone, ...filter } = readInput(exportTasks.input.shape.query, withoutBlanks(query));
    const { CONTENT_TYPES, writeTickets } = await import('@countersign/ticket-files');
    const file = await writeTickets({
      format,
      language,
      timezone,
      list: (page) => call(service, listTasks, { query: { ...filter, ...page } }, { caller }),
    });
    // Fastify then cuts the connection, so the client sees that the file is not whole.
    file.on('error', (err) => service.log.warn({ err }, 'An export broke off'));
    return reply
      .type(CONTENT_TYPES[format])
      .header('content-disposition', `attachment; filename="tickets.${format}"`)
      .send(file);
  });
}
