import { sql, type Selectable } from 'kysely';
import { z } from 'zod';
import { wakeNotifier } from '@countersign/alerts';
import { createSilence, deleteSilence, listSilences } from '@countersign/contracts';
import { Refusal, type Silence } from '@countersign/contracts';
import { selectPage } from '@countersign/database';
import { serve } from '@countersign/messaging';
import type { Confirmer, Tables } from '../tables.ts';
import { noSuchAlert } from './api.ts';

const NOW = sql<Date>`now()`;

export function serveSilences(service: Confirmer): void {
  const { db } = service;

  async function causeOf(id: number): Promise<string> {
    const alert = await db.selectFrom('alerts.alert').select('cause').where('id', '=', id).executeTakeFirst();
    if (!alert) throw noSuchAlert(id);
    return alert.cause;
  }

  serve(service, createSilence, async ({ body: { duration_s, ...scope } }, { caller }) => {
    const cause = scope.alert_id === undefined ? null : await causeOf(scope.alert_id);
    const until = sql<Date>`now() + make_interval(secs => ${duration_s})`;
    const values = { ...scope, cause, until, created_by: caller.id };
    return view(await db.insertInto('alerts.silence').values(values).returningAll().executeTakeFirstOrThrow());
  });

  serve(service, listSilences, ({ query }) => {
    const current = db.selectFrom('alerts.silence').selectAll().where('until', '>', NOW);
    return selectPage(current, query, { by: { id: z.int() }, view });
  });

  // The row stays, since it still covers the alerts that came and went under it.
  serve(service, deleteSilence, async ({ params: { id } }) => {
    const { rows } =
      await sql`update alerts.silence set until = least(until, now()) where id = ${id} returning id`.execute(db);
    if (rows.length === 0) throw new Refusal(404, 'silence_not_found', `There is no silence ${id}. List the silences.`);
    wakeNotifier(service);
    return null;
  });
}

function view({ cause: _cause, created_at: _at, until, ...silence }: Selectable<Tables['alerts.silence']>): Silence {
  return { ...silence, until: until.toISOString() };
}
