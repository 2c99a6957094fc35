import { jetstream } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import type { Client } from '@countersign/client';
import {
  getTask,
  INTAKE_PREFIX,
  listTasks,
  Refusal,
  resultsStream,
  sendReceipt,
  type Answer,
} from '@countersign/contracts';
import { brokerOptions } from '@countersign/messaging/broker-options';

const ANSWER_PATIENCE_MS = 30_000;
const task_code = 'OPS-101';

export interface Cast {
  readonly erpNatsUrl: string;
  readonly agent: Client;
  readonly lead: Client;
}

/** An upstream system dispatches twice, an agent does the work, and a person accepts it. */
export async function tellTicketStory({ erpNatsUrl, agent, lead }: Cast): Promise<void> {
  console.log('\n1. The system "erp" sends the same dispatch over NATS twice.');
  const dispatch = { type: 'dispatch', task_code, title: '整理周报', executor: 'bot-7' };
  for (const { outcome, status, seq } of await sendAsErp(erpNatsUrl, [dispatch, dispatch])) {
    console.log(`   ${task_code}  ${outcome}  (${status}, seq ${seq})`);
  }
  console.log(`   Tickets with that code: ${(await lead.call(listTasks, { query: { q: task_code } })).items.length}`);

  console.log('\n2. The agent "bot-7" submits with evidence and tries to accept its own work. Then "li" accepts it.');
  await act(agent, 'bot-7', { action: 'start' });
  await act(agent, 'bot-7', { action: 'submit', evidence_ref: 'https://example.com/reports/week-1' });
  await act(agent, 'bot-7', { action: 'accept' });
  await act(lead, 'li', { action: 'accept' });

  console.log('\n   The ledger now says:');
  const { events } = await lead.call(getTask, { params: { task_code } });
  for (const { seq, to_status, actor, evidence_ref } of events) {
    console.log(`   ${seq}  ${to_status.padEnd(12)} by ${actor.padEnd(6)} ${evidence_ref ?? ''}`.trimEnd());
  }
}

async function sendAsErp(natsUrl: string, commands: readonly object[]): Promise<Answer[]> {
  const nats = await connect(brokerOptions(natsUrl));
  try {
    const broker = jetstream(nats);
    for (const command of commands) await broker.publish(`${INTAKE_PREFIX}erp`, JSON.stringify(command));
    const results = await broker.consumers.get(resultsStream('erp'));
    const answers: Answer[] = [];
    while (answers.length < commands.length) {
      const message = await results.next({ expires: ANSWER_PATIENCE_MS });
      if (!message) throw new Error('task-service did not answer over NATS. Its log has the cause.');
      answers.push(...message.json<Answer[]>());
    }
    return answers;
  } finally {
    await nats.close();
  }
}

async function act(client: Client, who: string, receipt: { action: string; evidence_ref?: string }): Promise<void> {
  const { seq } = await client.call(getTask, { params: { task_code } });
  const body = { ...receipt, receipt_id: receipt.action, expected_seq: seq };
  const result = await client.call(sendReceipt, { params: { task_code }, body }).then(
    ({ outcome, status }) => `${outcome}  (${status})`,
    (error: unknown) => {
      if (error instanceof Refusal && error.status < 500) return `refused: ${error.message}`;
      throw error;
    },
  );
  console.log(`   ${who.padEnd(6)} ${receipt.action.padEnd(7)} ${result}`);
}
