import { saveSchedule, until, webhookChannel, type System } from '../support/index.ts';
import { fillLedger } from './fill-ledger.ts';

const COPIES = 100;
const CHANNELS = 20;

/**
 * A year of tickets and runs. A hundredth of them goes through the services, and the rest are copies of those rows
 * at earlier times. A copy's hashes do not verify, which no page reads.
 */
export async function fillYear(system: System, tickets: number, runs: number) {
  const { admin } = system;
  const channels = Array.from({ length: CHANNELS }, (_, n) => `site-${n}`);
  const sites = await Promise.all(
    channels.map((id, n) => webhookChannel(admin, id, { mode: n === 0 ? 'fail' : 'publish' })),
  );
  await saveSchedule(admin, 'hourly', { cron: '0 * * * *', channels });
  const from = new Date(Date.now() - (runs / COPIES / CHANNELS) * 3_600_000);
  const { fired } = await admin.ok('POST', '/v1/schedules/hourly/backfill', { from });
  await fillLedger(system, tickets / COPIES);
  await until(() => admin.get('/v1/stats').then(({ success, failed }) => success + failed >= fired), 600_000);

  const [{ span }] = await system.sql('select max(id) as span from ledger.task');
  const earlier = (column: string) => `${column} - copy * interval '1 year' / ${COPIES}`;
  async function copyOf(table: string, key: string, changes: Record<string, string>) {
    const columns = await system.sql(
      `select column_name from information_schema.columns
       where table_schema = 'ledger' and table_name = $1 and is_generated = 'NEVER'`,
      [table],
    );
    const names: string[] = columns.map(({ column_name }) => column_name);
    const all = { ...changes, [key]: `${key} - copy * ${span}::bigint`, created_at: earlier('created_at') };
    return `insert into ledger.${table} (${names.join()}) select ${names.map((name) => all[name] ?? name).join()}
      from generate_series(${COPIES - 1}, 1, -1) copy,
        lateral (select * from ledger.${table} where ${key} between 1 and ${span} and copy > 0 order by ${key}) original;`;
  }
  const taskCopies = await copyOf('task', 'id', {
    task_code: `task_code || '-' || copy`,
    updated_at: earlier('updated_at'),
    due_at: earlier('due_at'),
  });
  // Without the triggers, which would check every copy.
  await system.sql(
    `set local session_replication_role = replica; ${await copyOf('task_event', 'task_id', {})} ${taskCopies}`,
  );
  await system.sql('vacuum analyze');
  return { close: () => Promise.all(sites.map((site) => site.close())) };
}
