import { sql } from 'kysely';
import { addJobs, hurryJobs, type JobKind, type Unit, type UnitCore } from '@countersign/messaging';
import { newTraceparent } from '@countersign/telemetry';
import type { Tables } from '../tables.ts';

/** One for each enabled channel, under its id. It sleeps between checks. */
export const patrolJob: JobKind<{ traceparent: string }> = { name: 'patrol' };

export function addPatrols(unit: UnitCore, channels: readonly string[]): Promise<void> {
  return addJobs(
    unit,
    patrolJob,
    channels.map((key) => ({ key, payload: { traceparent: newTraceparent() } })),
  );
}

export async function wakePatrols(unit: UnitCore, channels: readonly string[]): Promise<void> {
  await addPatrols(unit, channels);
  await hurryJobs(unit, patrolJob, channels);
}

/** Has these channels checked soon, because a send on them failed. */
export async function suspectChannels(unit: Unit<Tables>, channels: readonly string[]): Promise<void> {
  if (channels.length === 0) return;
  const { rows } = await sql<{ channel: string }>`
    update channel_health set suspected = true
    where channel = any(${channels}) and not suspected and broken_since is null returning channel`.execute(unit.db);
  if (rows.length > 0)
    await wakePatrols(
      unit,
      rows.map(({ channel }) => channel),
    );
}
