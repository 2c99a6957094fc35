import { sql } from 'kysely';
import { retain } from '@countersign/messaging';
import type { Dispatcher } from '../tables.ts';

const POSTS_PER_STATEMENT = 5000;

/** Drops the copies of posts that are kept for "send again". Their rows stay, since they are dedupe keys. */
export function forgetOldPosts(service: Dispatcher): void {
  const { db } = service;
  retain(service, 'posts', async (cutoff) => {
    await db.deleteFrom('reprieve').where('not_after', '<', cutoff).execute();
    while (!service.stopping.aborted) {
      const { numAffectedRows } = await sql`update delivery set content = null where ctid = any(array(
        select ctid from delivery where content is not null and created_at < ${cutoff}
        limit ${POSTS_PER_STATEMENT} for update skip locked))`.execute(db);
      if (!numAffectedRows) return;
    }
  });
}
