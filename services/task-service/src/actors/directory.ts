import { sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import { Refusal, type Caller } from '@countersign/contracts';
import { unknownActor } from '../rules/parties.ts';
import type { TaskService } from '../tables.ts';

/** How long another replica may go on with an actor's old roles. */
const FRESH_MS = 2000;

export const ACTOR_COLUMNS = ['id', 'kind', 'roles', 'pools', 'speaks_for', 'default_acceptor'] as const;

/** Enabled actors by id. An absence is never cached, so a new actor can be named at once. */
export class Directory {
  readonly #service: TaskService;
  readonly #cache = new LRUCache<string, Caller>({ max: 10_000, ttl: FRESH_MS });

  constructor(service: TaskService) {
    this.#service = service;
  }

  async findAll(ids: Iterable<string>): Promise<Map<string, Caller>> {
    const found = new Map<string, Caller>();
    const missing: string[] = [];
    for (const id of ids) {
      const actor = this.#cache.get(id);
      if (actor) found.set(id, actor);
      else missing.push(id);
    }
    if (missing.length === 0) return found;
    const rows = await this.#service.db
      .selectFrom('actor')
      .select(ACTOR_COLUMNS)
      .where('id', '=', sql<string>`any(${missing}::text[])`)
      .where('disabled', '=', false)
      .execute();
    for (const actor of rows) {
      found.set(actor.id, actor);
      this.#cache.set(actor.id, actor);
    }
    return found;
  }

  async find(id: string): Promise<Caller | undefined> {
    return (await this.findAll([id])).get(id);
  }

  async require(id: string): Promise<Caller> {
    const actor = await this.find(id);
    if (!actor) throw new Refusal(404, 'actor_not_found', unknownActor(id).message);
    return actor;
  }

  forget(id: string): void {
    this.#cache.delete(id);
  }
}
