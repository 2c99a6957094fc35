import type { Client } from '@countersign/client';
import { getStats, getTask, listAlerts, listRuns, triggerSchedule, type Run } from '@countersign/contracts';
import { becomesTrue } from '../stack/wait.ts';

const PATIENCE_MS = 60_000;
const PROOF_IN_WORDS = {
  read_back: 'the platform shows our text',
  acknowledged: 'its explicit OK, since it offers no look-up',
  attested: 'a person looked',
};
const schedule = 'morning-brief';

/** One slot goes to four channels. All answer 200, and one never publishes. */
export async function tellPostStory(lead: Client): Promise<void> {
  console.log(
    `\n3. The schedule "${schedule}" posts to simulators of Feishu, WeCom and two sites. All answer 200; one never publishes.`,
  );
  const { task_codes } = await lead.call(triggerSchedule, { params: { id: schedule }, body: { key: 'demo' } });
  let runs: Run[] = [];
  await waitFor('The runs did not finish', async () => {
    runs = (await lead.call(listRuns, { query: { schedule } })).items.filter(({ task_code }) =>
      task_codes.includes(task_code),
    );
    return (
      runs.length === task_codes.length && runs.every(({ status }) => status !== 'PENDING' && status !== 'RUNNING')
    );
  });
  for (const { task_code, channel, status, proof, url, reason_code } of runs.toReversed()) {
    const { events } = await lead.call(getTask, { params: { task_code } });
    const reply = events.find(({ action }) => action === 'submit')?.facts?.report?.parts[0]?.reply;
    const outcome = proof ? `proof: ${proof}, ${url ?? PROOF_IN_WORDS[proof]}` : reason_code;
    console.log(`   ${channel.padEnd(9)} answered ${reply?.status}  ${status.padEnd(8)} ${outcome}`);
  }

  const firing = async (): Promise<string[]> =>
    (await lead.call(listAlerts, { query: { state: 'firing' } })).items
      .filter((alert) => alert.schedule === schedule)
      .map(({ summary }) => summary);
  await waitFor('No alert fired', async () => (await firing()).length > 0);
  for (const summary of await firing()) console.log(`\n   Alert: ${summary}`);
  const { due, success, failed, effective_rate } = await lead.call(getStats, { query: { schedule } });
  console.log(
    `   Due ${due}, confirmed ${success}, failed ${failed}: an effective rate of ${Math.round((effective_rate ?? 0) * 100)}%.`,
  );
}

async function waitFor(failure: string, condition: () => Promise<boolean>): Promise<void> {
  if (!(await becomesTrue(condition, PATIENCE_MS))) throw new Error(`${failure}. The demo's logs have the cause.`);
}
