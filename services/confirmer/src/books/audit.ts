import { sql } from 'kysely';
import { raiseAlerts, resolveAlerts } from '@countersign/alerts';
import { rowset } from '@countersign/database';
import { repeatAsLeader, transact, untilBeat } from '@countersign/messaging';
import type { Confirmer, TermsRow } from '../tables.ts';
import { absentAmong, allMissed, MISSED_AFTER_MS, noteAbsent, recheckAbsent } from './absent.ts';
import { owedRuns } from './owed.ts';

const PASS_MS = 4000;
const SCHEDULES_PER_PASS = 500;
const SLOTS_PER_PASS = 2000;
const NAMED_MAX = 5;

/** Looks in the ledger for every run that was due, and alerts while any is missing. */
export function auditDueRuns(service: Confirmer): void {
  /** The lease under which the alert was last found resolved. Under any other, another replica may have raised it. */
  let clearInEpoch: number | undefined;
  repeatAsLeader(service, 'audit', async (_lease, epoch) => {
    const isBehind = await lookForOwedRuns(service);
    if (isBehind) return 0;
    await recheckAbsent(service);
    const missed = await allMissed(service)
      .select(({ fn }) => ['schedule', fn.countAll<number>().as('runs')])
      .groupBy('schedule')
      .orderBy('schedule')
      .execute();
    if (missed.length > 0 || clearInEpoch !== epoch) await reportMissed(service, missed);
    clearInEpoch = missed.length === 0 ? epoch : undefined;
    return untilBeat(PASS_MS);
  });
}

async function lookForOwedRuns(service: Confirmer): Promise<boolean> {
  const until = new Date(Date.now() - MISSED_AFTER_MS);
  // A single post may be saved after its time, and then gets the same grace from when it was saved.
  const { rows } = await sql<TermsRow & { replaced_at: Date | null }>`
    select *, (select min(valid_from) from terms later where id = terms.id and version > terms.version) as replaced_at
    from terms where next_due_at <= ${until} and valid_from <= ${until}
    order by next_due_at limit ${SCHEDULES_PER_PASS}`.execute(service.db);
  if (rows.length === 0) return false;
  const slotsMax = Math.ceil(SLOTS_PER_PASS / rows.length);
  const advances = rows.map((terms) => ({
    ...terms,
    ...owedRuns(terms, { until, replacedAt: terms.replaced_at, slotsMax }),
  }));
  const owed = advances.flatMap(({ runs }) => runs);
  const absent = await absentAmong(service, owed);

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

function reportMissed(service: Confirmer, missed: readonly { schedule: string; runs: number }[]): Promise<void> {
  const kind = 'run_missed';
  const count = missed.reduce((total, { runs }) => total + runs, 0);
  const named = missed.slice(0, NAMED_MAX).map(({ schedule, runs }) => `${runs} of "${schedule}"`);
  if (missed.length > NAMED_MAX) named.push(`and those of ${missed.length - NAMED_MAX} more schedules`);
  const summary = `Runs or recurring tickets were due and never appeared: ${named.join(', ')}. Check that the scheduler is running.`;
  // One alert, which names every schedule, so that a route that follows one of them is told.
  const alerts = missed.map(({ schedule }) => ({ cause: kind, kind, summary, count, schedule }) as const);
  return transact(service, (unit) =>
    count > 0 ? raiseAlerts(unit, alerts) : resolveAlerts(unit, sql`cause = ${kind}`),
  );
}
