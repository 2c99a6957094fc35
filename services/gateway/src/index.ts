import type { ServiceDefinition } from '@countersign/messaging';
import { routeApiDocument } from './api-documents.ts';
import { authenticator } from './authenticate.ts';
import { routePages } from './console/pages.ts';
import { consoleMigrations } from './console/sessions.ts';
import { routeSignIn } from './console/sign-in.ts';
import { chatMigrations, startChat } from './chat/index.ts';
import { serveAllDeadLetters } from './dead-letters.ts';
import { routeDocuments } from './documents.ts';
import { asyncApiDocument } from './events/asyncapi.ts';
import { routeEventStream } from './events/stream.ts';
import { routeEvidence } from './evidence/routes.ts';
import { routePostCallbacks } from './callbacks.ts';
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
    routeHealth(app, service);
    routeSignIn(app, service, authenticate);
    routePages(app);
    routeMcp(app, service, authenticate);
    routePostCallbacks(app, service);
    routeOperations(app, service, authenticate);
    routeEvidence(app, service, authenticate);
    routeEventStream(app, service, authenticate);
    routeApiDocument(app, '/openapi.json', openApiDocument);
    routeApiDocument(app, '/asyncapi.json', asyncApiDocument);
    routeTicketFiles(app, service, authenticate);
    routeDocuments(app, service, authenticate);
    serveAllDeadLetters(service);
    startWebhooks(service);
    await startChat(app, service);
    await listen(app, service);
  },
};
