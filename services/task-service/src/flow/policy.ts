import { LRUCache } from 'lru-cache';
import { getPolicy, putPolicy, ticketPolicy, type TicketPolicy } from '@countersign/contracts';
import { serve } from '@countersign/messaging';
import type { TaskService } from '../tables.ts';

/** How long another replica may go on with the old policy. */
const FRESH_MS = 2000;
const KEY = 'policy';

export class Policy {
  readonly #service: TaskService;
  readonly #cache = new LRUCache<string, TicketPolicy>({ max: 1, ttl: FRESH_MS });

  constructor(service: TaskService) {
    this.#service = service;
  }

  async current(): Promise<TicketPolicy> {
    return this.#cache.get(KEY) ?? this.read();
  }

  async read(): Promise<TicketPolicy> {
    const row = await this.#service.db.selectFrom('policy').select('settings').executeTakeFirst();
    const policy = ticketPolicy.parse(row?.settings ?? {});
    this.#cache.set(KEY, policy);
    return policy;
  }

  async replace(settings: TicketPolicy): Promise<TicketPolicy> {
    await this.#service.db
      .insertInto('policy')
      .values({ settings })
      .onConflict((conflict) => conflict.column('one').doUpdateSet({ settings }))
      .execute();
    return this.read();
  }
}

export function servePolicy(service: TaskService, policy: Policy): void {
  serve(service, getPolicy, () => policy.read());
  serve(service, putPolicy, ({ body }) => policy.replace(body));
}
