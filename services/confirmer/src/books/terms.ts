import { sql } from 'kysely';
import { runCode, runsTriggered, scheduleChanged } from '@countersign/contracts';
import { inKeyOrder, insertRows } from '@countersign/database';
import { consume, transact } from '@countersign/messaging';
import type { Confirmer } from '../tables.ts';
import { noteAbsent } from './absent.ts';

/** Keeps the confirmer's own copy of what each schedule owes, so that a dead scheduler cannot hide its debts. */
export function copyTerms(service: Confirmer): void {
  consume(service, scheduleChanged, (changes) =>
    transact(service, async ({ db }) => {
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
      await sql`${insert} on conflict do nothing`.execute(db);
    }),
  );

  consume(service, runsTriggered, (owed) =>
    noteAbsent(
      service.db,
      owed.map(({ run }) => ({ ...run, task_code: runCode(run), version: null, due_at: new Date(run.due_at) })),
    ),
  );
}
