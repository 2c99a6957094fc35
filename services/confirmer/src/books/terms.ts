import { sql } from 'kysely';
import { noteOwed, noteTerms } from '@countersign/contracts';
import { inKeyOrder, insertRows } from '@countersign/database';
import { serve } from '@countersign/messaging';
import type { Confirmer } from '../tables.ts';
import { noteAbsent } from './absent.ts';

/**
 * Keeps the confirmer's own copy of what each schedule owes, so that a dead scheduler cannot hide its debts.
 * The scheduler repeats each request until it is answered, so they may come twice and in any order.
 */
export function copyTerms(service: Confirmer): void {
  serve(service, noteTerms, async (changes) => {
    const insert = insertRows(
      'terms',
      inKeyOrder(changes, ({ id, version }) => `${id} ${version}`),
      {
        id: ['text', ({ id }) => id],
        version: ['int', ({ version }) => version],
        valid_from: ['timestamptz', ({ valid_from }) => valid_from],
        timing: ['jsonb', ({ timing }) => timing],
        channels: ['jsonb', ({ channels }) => channels],
        next_due_at: ['timestamptz', ({ first_due_at }) => first_due_at],
      },
    );
    await sql`${insert} on conflict do nothing`.execute(service.db);
    return null;
  });

  serve(service, noteOwed, async (owed) => {
    await noteAbsent(
      service.db,
      owed.map((one) => ({ ...one, version: null, due_at: new Date(one.due_at) })),
    );
    return null;
  });
}
