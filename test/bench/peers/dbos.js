import { DBOS } from '@dbos-inc/dbos-sdk';

const IN_FLIGHT = 64;

/** DBOS, with a workflow for each unit. Its own record of each step's output is the audit row. */
export async function start({ databaseUrl, chains, finished }) {
  async function unit(chain, key) {
    let input;
    for (const [index, work] of chains[chain].steps.entries()) {
      input = await DBOS.runStep(async () => work(key, input), { name: `step${index + 1}` });
    }
  }
  const workflow = DBOS.registerWorkflow(unit, { name: 'unit' });
  DBOS.setConfig({ name: 'bench', systemDatabaseUrl: databaseUrl, logLevel: 'error' });
  await DBOS.launch();

  return (chain, keys) => {
    const left = keys.values();
    async function drain() {
      for (const key of left) {
        await (await DBOS.startWorkflow(workflow, { workflowID: key })(chain, key)).getResult();
        finished(key);
      }
    }
    return Promise.all(Array.from({ length: IN_FLIGHT }, drain));
  };
}
