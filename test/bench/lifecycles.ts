import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { jetstream } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { Pool } from 'undici';
import { brokerOptions } from '@countersign/messaging/broker-options';
import type { System } from '../support/system.ts';
import type { Entrant } from './arena.ts';
import { timed } from './usage.ts';

export interface Interface {
  readonly transport: 'nats' | 'http';
  /** Commands in a message or request. */
  readonly batch: number;
  readonly clients: number;
}

type Send = (commands: any[]) => Promise<any[]>;

const receipt = (action: string, actor: string, expected_seq: number) => (task_code: string) => ({
  type: 'receipt',
  task_code,
  receipt_id: action,
  action,
  actor,
  expected_seq,
  evidence_ref: action === 'submit' ? `https://example.com/evidence/${task_code}` : undefined,
});

const STEPS = [
  (task_code: string) => ({
    type: 'dispatch',
    task_code,
    title: `整理周报 ${task_code}`,
    executor: 'worker',
    acceptor: 'lead',
  }),
  receipt('start', 'worker', 1),
  receipt('submit', 'worker', 2),
  receipt('accept', 'lead', 3),
];

/** An upstream system takes tickets through their lives. It sends a ticket's next step only when the last is answered. */
export async function lifecycles(system: System, { transport, batch, clients }: Interface): Promise<Entrant> {
  await system.actor('worker', { kind: 'agent' });
  await system.actor('lead');
  const source = await system.actor('bench', { kind: 'system', speaks_for: ['worker', 'lead'] });
  const { send, close } =
    transport === 'nats' ? await overNats(source.nats_url) : overHttp(system.url, source.token, clients);
  let made = 0;

  async function client(until: number) {
    while (made < until) {
      const codes = Array.from({ length: Math.min(batch, until - made) }, () => `B-${made++}`);
      for (const [index, step] of STEPS.entries()) {
        const wrong = (await send(codes.map(step))).find(
          ({ task_code, seq, error }, at) => error || seq !== index + 1 || task_code !== codes[at],
        );
        assert.equal(wrong, undefined);
      }
    }
  }

  return {
    async throughput(count, backlog = 1) {
      const until = made + count;
      const timing = await timed(async () => {
        await Promise.all(Array.from({ length: clients * backlog }, () => client(until)));
        while ((await system.sql('select from ledger.outbox limit 1')).length > 0) await sleep(2);
      });
      const [{ accepted }] = await system.sql(
        `select count(*)::int as accepted from ledger.task where status = 'accepted' and acceptor = 'lead'`,
      );
      assert.equal(accepted, made);
      return timing;
    },
    latencies: () => Promise.reject(new Error('Latency is measured on deliveries')),
    stop: () => close().then(() => system.stop()),
  };
}

async function overNats(url: string): Promise<{ send: Send; close: () => Promise<void> }> {
  const nats = await connect(brokerOptions(url));
  const waiting = new Map<number, { wanted: number; answers: any[]; resolve(answers: any[]): void }>();
  let [sent, next] = [0, 0];
  const results = await jetstream(nats).consumers.get('COUNTERSIGN_RESULTS_bench');
  await results.consume({
    callback(message) {
      // One source's answers come in the order of its commands.
      for (const answer of message.json<any[]>()) {
        const first = waiting.get(next)!;
        if (first.answers.push(answer) < first.wanted) continue;
        waiting.delete(next++);
        first.resolve(first.answers);
      }
    },
  });
  return {
    close: () => nats.close(),
    // The answer is the acknowledgement, so the broker's is not asked for.
    send: (commands) =>
      new Promise((resolve) => {
        waiting.set(sent++, { wanted: commands.length, answers: [], resolve });
        nats.publish('countersign.in.bench', JSON.stringify(commands.length > 1 ? commands : commands[0]));
      }),
  };
}

function overHttp(url: string, token: string, connections: number): { send: Send; close: () => Promise<void> } {
  const pool = new Pool(url, { connections });
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const post = async (path: string, body: unknown): Promise<any> =>
    (await pool.request({ method: 'POST', path, headers, body: JSON.stringify(body) })).body.json();
  return {
    close: () => pool.close(),
    async send(commands) {
      if (commands.length > 1) return post('/v1/commands', commands);
      const [command] = commands;
      return [
        await post(command.type === 'dispatch' ? '/v1/tasks' : `/v1/tasks/${command.task_code}/receipts`, command),
      ];
    },
  };
}
