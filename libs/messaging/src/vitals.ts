import { sql } from 'kysely';
import type { Vitals } from '@countersign/contracts';
import type { Reading } from '@countersign/telemetry/metrics';
import { distinctValues } from './distinct.ts';
import type { ServiceCore } from './service.ts';

/** One cheap statement, however long the backlog: the confirmer asks every few seconds. */
export async function readVitals({ sql: db, pulse }: ServiceCore): Promise<Vitals> {
  const { rows } = await sql<Omit<Vitals, 'stalled'>>`
    with recursive ${distinctValues('subjects', 'outbox', 'subject')},
    oldest as (
      select subject, created_at from subjects,
        lateral (select subject, created_at from outbox where subject = subjects.value order by id limit 1) head
      order by created_at limit 1)
    select (select subject from oldest) as outbox_subject,
      coalesce((select extract(epoch from now() - created_at)::float from oldest), 0) as outbox_age_s,
      (select count(*) from dead_letter) as dead_letters`.execute(db);
  return { ...(rows[0] as Omit<Vitals, 'stalled'>), stalled: [...pulse.stuck(), ...pulse.failing()] };
}

/** The gauges that every service has. */
export async function readBacklog(service: ServiceCore): Promise<Reading[]> {
  const { outbox_age_s, dead_letters } = await readVitals(service);
  const { rows } = await sql<{ kind: string; jobs: number; late_s: number }>`
    select kind, count(*) as jobs, greatest(extract(epoch from now() - min(run_at))::float, 0) as late_s
    from job group by kind`.execute(service.sql);
  return [
    { name: 'outbox_oldest_seconds', help: 'Age of the oldest unpublished message.', value: outbox_age_s },
    { name: 'dead_letters', help: 'Messages and jobs that were set aside.', value: dead_letters },
    ...rows.flatMap(({ kind, jobs, late_s }) => [
      { name: 'jobs', help: 'Jobs in hand or waiting.', value: jobs, labels: { kind } },
      { name: 'job_delay_seconds', help: 'How long the oldest due job has waited.', value: late_s, labels: { kind } },
    ]),
  ];
}
