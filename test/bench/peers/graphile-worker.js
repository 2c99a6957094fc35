import { Logger, run, runMigrations } from 'graphile-worker';
import { auditColumns, INSERT_AUDIT } from './steps.js';

const GROUP_MAX = 500;
const logger = new Logger(() => (level, message) => level === 'error' && console.error(message));

/** graphile-worker with a hand-written group commit: audit rows and next jobs of many handlers share one statement. */
export async function start({ pool, chains, finished, shard, shards }) {
  // All schemas first: a migration stops every running worker of the database.
  for (let each = 0; each < shards; each++)
    await runMigrations({ pgPool: pool, schema: `graphile_worker_${each}`, logger });
  const schema = `graphile_worker_${shard}`;
  const text = `with audit as (${INSERT_AUDIT})
    select count(*) from ${schema}.add_jobs(array(
      select row('step', payload, null, null, null, payload ->> 'unique', null, null)::${schema}.job_spec
      from json_array_elements($4::json) payload))`;
  const commit = (rows, jobs) =>
    pool.query({ name: 'commit', text, values: [...auditColumns(rows), JSON.stringify(jobs)] });

  const waiting = [];
  let committing = false;
  async function drain() {
    while (waiting.length > 0) {
      const group = waiting.splice(0, GROUP_MAX);
      await commit(
        group,
        group.flatMap(({ next }) => next ?? []),
      );
      for (const { resolve } of group) resolve();
    }
    committing = false;
  }

  async function step({ chain, key, step, input }) {
    const { steps } = chains[chain];
    const detail = await steps[step - 1](key, input);
    const next = step < steps.length ? { chain, key, step: step + 1, input: detail } : undefined;
    await new Promise((resolve) => {
      waiting.push({ key, step, detail, next, resolve });
      if (!committing) setImmediate(() => void drain());
      committing = true;
    });
    if (!next) finished(key);
  }

  await run({
    pgPool: pool,
    schema,
    noHandleSignals: true,
    logger,
    taskList: { step },
    preset: {
      worker: { concurrentJobs: 1000, localQueue: { size: 2000 }, completeJobBatchDelay: 20, failJobBatchDelay: 20 },
    },
  });

  return (chain, keys) => {
    const { opening: detail } = chains[chain];
    const rows = detail ? keys.map((key) => ({ key, step: 0, detail })) : [];
    return commit(
      rows,
      keys.map((key) => ({ chain, key, step: 1, unique: key })),
    );
  };
}
