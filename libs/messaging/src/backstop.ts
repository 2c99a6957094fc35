import { sql } from 'kysely';
import { distinctValues } from './distinct.ts';
import { repeat, untilBeat } from './loop.ts';
import type { ServiceCore } from './service.ts';

const POLL_MS = 4000;

/**
 * A replica wakes itself for the jobs and messages that it adds. This one poll finds what a dead replica or a lost
 * wake-up has left waiting.
 */
export function pollForLeftWork(service: ServiceCore): void {
  repeat(service, 'backstop', async () => {
    const { rows } = await sql<{ signal: string }>`
      with recursive ${distinctValues('kinds', 'job', 'kind')}
      select 'job ' || value as signal from kinds
      where exists (select from job where kind = value and run_at <= ${new Date(Date.now() + POLL_MS)})
      union all (select 'unrelayed' from outbox limit 1)`.execute(service.sql);
    for (const { signal } of rows) service.signals.emit(signal);
    return untilBeat(POLL_MS);
  });
}
