import { sql } from 'kysely';
import { raiseAlerts, resolveAlerts } from '@countersign/alerts';
import { findAbsentRuns } from '@countersign/contracts';
import { rowset } from '@countersign/database';
import { call, repeatAsLeader, transact, untilBeat } from '@countersign/messaging';
import type { Confirmer, TermsRow } from '../tables.ts';
import { allMissed, MISSED_AFTER_MS, noteAbsent, recheckAbsent } from './absent.ts';
import { owedRuns } from './owed.ts';

const PASS_MS = 4000;
const SCHEDULES_PER_PASS = 500;
const SLOTS_PER_PASS = 2000;

/** Looks in the ledger for every run that was due, and alerts while any is missing. */
export function auditDueRuns(service: Confirmer): void {
  let reported: number | undefined;
  repeatAsLeader(service, 'audit', async () => {
    const isBehind = await lookForOwedRuns(service);
    if (isBehind) return 0;
    await recheckAbsent(service);
    const { missed } = await allMissed(service)
      .select(({ fn }) => fn.countAll<number>().as('missed'))
      .executeTakeFirstOrThrow();
    if (missed !== reported) await reportMissed(service, missed);
    reported = missed;
    return untilBeat(PASS_MS);
  });
}

async function lookForOwedRuns(service: Confirmer): Promise<boolean> {
  const until = new Date(Date.now() - MISSED_AFTER_MS);
  const { rows } = await sql<TermsRow & { replaced_at: Date | null }>`
    select *, (select min(valid_from) from terms later where id = terms.id and version > terms.version) as replaced_at
    from terms where next_due_at <= ${until} order by next_due_at limit ${SCHEDULES_PER_PASS}`.execute(service.db);
  if (rows.length === 0) return false;
  const slotsMax = Math.ceil(SLOTS_PER_PASS / rows.length);
  const advances = rows.map((terms) => ({
    ...terms,
    ...owedRuns(terms, { until, replacedAt: terms.replaced_at, slotsMax }),
  }));
  const owed = advances.flatMap(({ runs }) => runs);
  const absent = new Set(
    await call(
      service,
      findAbsentRuns,
      owed.map(({ task_code }) => task_code),
    ),
  );

  await transact(service, async ({ db }) => {
    await noteAbsent(
      db,
      owed.filter(({ task_code }) => absent.has(task_code)),
    );
    const advanced = rowset('advanced', advances, {
      id: ['text', ({ id }) => id],
      version: ['int', ({ version }) => version],
      next: ['timestamptz', ({ next }) => next?.toISOString()],
    });
    await sql`update terms set next_due_at = advanced.next from ${advanced}
      where terms.id = advanced.id and terms.version = advanced.version`.execute(db);
  });
  return rows.length === SCHEDULES_PER_PASS || advances.some(({ next }) => next !== null && next <= until);
}

function reportMissed(service: Confirmer, missed: number): Promise<void> {
  const kind = 'run_missed';
  const summary = `Runs or recurring tickets that were due and never appeared: ${missed}. Check that the scheduler is running.`;
  return transact(service, (unit) =>
    missed > 0
      ? raiseAlerts(unit, [{ cause: kind, kind, summary, count: missed }])
      : resolveAlerts(unit, sql`cause = ${kind}`),
  );
}
