import type { ServiceDefinition } from '@countersign/messaging';
import { authenticator } from './authenticate.ts';
import { routePages } from './console/pages.ts';
import { consoleMigrations } from './console/sessions.ts';
import { routeSignIn } from './console/sign-in.ts';
import { chatMigrations, startChat } from './chat/index.ts';
import { serveAllDeadLetters } from './dead-letters.ts';
import { routeDocuments } from './documents.ts';
import { routeAsyncApi } from './events/asyncapi.ts';
import { routeEventStream } from './events/stream.ts';
import { routeEvidence } from './evidence.ts';
import { routeCallbacks } from './callbacks.ts';
import { routeHealth } from './health.ts';
import { routeMcp } from './mcp/route.ts';
import { openApiDocument } from './openapi.ts';
import { routeOperations } from './operations.ts';
import { createServer, listen } from './server.ts';
import { routeTicketFiles } from './ticket-files.ts';
import { startWebhooks, webhookMigrations } from './webhooks/index.ts';

export const gateway: ServiceDefinition = {
  name: 'gateway',
  schema: 'gateway',
  migrations: { ...webhookMigrations, ...consoleMigrations, ...chatMigrations },
  async start(service) {
    await service.secrets(); // A missing key should stop the start, not the first saved channel.
    const app = createServer(service);
    const authenticate = authenticator(service);
    let openApi: string | undefined;
    routeHealth(app, service);
    routeSignIn(app, service, authenticate);
    routePages(app);
    routeMcp(app, service, authenticate);
    routeCallbacks(app, service);
    routeOperations(app, service, authenticate);
    routeEvidence(app, service, authenticate);
    routeEventStream(app, service, authenticate);
    app.get('/openapi.json', (_request, reply) =>
      reply.type('application/json').send((openApi ??= JSON.stringify(openApiDocument()))),
    );
    routeAsyncApi(app);
    routeTicketFiles(app, service, authenticate);
    routeDocuments(app, service, authenticate);
    serveAllDeadLetters(service);
    startWebhooks(service);
    await startChat(app, service);
    await listen(app, service);
  },
};
