import { readdirSync } from 'node:fs';
import { jetstreamManager } from '@nats-io/jetstream';
import { memoryMb } from '../bench/usage.ts';
import type { System } from '../support/index.ts';

/** The record, which is meant to grow with the work done. Every other table must stay flat, a new one too. */
const RECORD = new Set([
  'ledger.task',
  'ledger.task_event',
  'ledger.feed',
  'ledger.claim',
  'scheduler.slot',
  'generator.slot',
  'generator.revision',
  'dispatcher.delivery',
  'confirmer.confirmation',
]);

/** By unit, the rise that is only noise: work in hand, or dead rows between two vacuums. */
export const NOISE: Record<string, number> = { MB: 8, rows: 50, messages: 50, count: 10 };

/** Everything that must stay flat, each named with its unit last. */
export async function readGauges(system: System): Promise<Record<string, number>> {
  const gauges: Record<string, number> = {};
  // Without mapped files and PostgreSQL's shared buffers, which fill up to a size that is set.
  const memory = memoryMb('Pss_Anon');
  for (const program of ['services', 'postgres', 'nats']) gauges[`memory of ${program}, MB`] = memory[program]!;
  gauges['open files of services, count'] = readdirSync(`/proc/${system.stack.services[0]!.pid}/fd`).length;

  const tables = await system.sql(`select relid::regclass::text as name, pg_total_relation_size(relid) as bytes
    from pg_stat_user_tables order by 1`);
  for (const { name, bytes } of tables.filter((table) => !RECORD.has(table.name))) {
    gauges[`${name}, rows`] = Number((await system.sql(`select count(*) from ${name}`))[0].count);
    gauges[`${name}, MB`] = bytes / 2 ** 20;
  }

  for await (const { config, state } of (await jetstreamManager(system.nats)).streams.list()) {
    const dropsItsOldest = config.discard === 'old' && (config.max_bytes > 0 || config.max_msgs > 0);
    if (!dropsItsOldest) gauges[`${config.name}, messages`] = state.messages;
    gauges[`consumers of ${config.name}, count`] = state.consumer_count;
  }
  return gauges;
}
