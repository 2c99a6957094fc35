import { hash } from 'node:crypto';
import { PgBoss } from 'pg-boss';
import { auditColumns, INSERT_AUDIT } from './steps.js';

/** pg-boss with a partitioned queue for each step. Job ids are fixed, so a repeated step adds no second job. */
export async function start({ pool, databaseUrl, chains, finished }) {
  const boss = new PgBoss({ connectionString: databaseUrl, useListenNotify: true });
  boss.on('error', console.error);
  await boss.start();

  const audit = (rows) => pool.query({ name: 'audit', text: INSERT_AUDIT, values: auditColumns(rows) });
  const enqueue = (chain, step, rows) =>
    boss.insert(
      `${chain}${step}`,
      rows.map(({ key, detail }) => ({ id: hash('md5', `${key} ${step}`), data: { key, input: detail } })),
    );

  for (const [chain, { steps }] of Object.entries(chains)) {
    for (const [index, work] of steps.entries()) {
      const step = index + 1;
      await boss.createQueue(`${chain}${step}`, { partition: true, notify: true });
      await boss.work(
        `${chain}${step}`,
        { batchSize: 1000, burstWhenBatchFull: true, pollingIntervalSeconds: 0.5, notifyPollingIntervalSeconds: 0.5 },
        async (jobs) => {
          const rows = await Promise.all(
            jobs.map(async ({ data: { key, input } }) => ({ key, step, detail: await work(key, input) })),
          );
          await Promise.all([audit(rows), step < steps.length && enqueue(chain, step + 1, rows)]);
          if (step === steps.length) for (const { key } of rows) finished(key);
        },
      );
    }
  }

  return (chain, keys) => {
    const { opening: detail } = chains[chain];
    const rows = keys.map((key) => ({ key, step: 0, detail }));
    return Promise.all([detail && audit(rows), enqueue(chain, 1, rows)]);
  };
}
