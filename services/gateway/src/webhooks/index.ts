import type { Service } from '@countersign/messaging';
import { serveSubscriptions } from './api.ts';
import { followFeed } from './follow.ts';

export { webhookMigrations } from './store.ts';

export function startWebhooks<Tables>(service: Service<Tables>): void {
  serveSubscriptions(service);
  followFeed(service);
}
