import { setTimeout as sleep } from 'node:timers/promises';
import { jetstream } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { brokerOptions } from '@countersign/messaging/broker-options';
import type { Cluster } from './cluster.ts';

const RESEND_AFTER_MS = 3000;

export type Clients = Awaited<ReturnType<typeof connectClients>>;

export const keyOf = ({ task_code, receipt_id }: any): string => `${task_code} ${receipt_id ?? ''}`;

/** Upstream systems that do what the docs ask of them: send again until there is an answer. All that they hear is kept. */
export async function connectClients({ sides, natsUrl, token: adminToken }: Cluster) {
  const told: any[] = [];
  const published: any[] = [];
  const waiting = new Map<string, (answer: any) => void>();
  const nats = await connect({
    ...brokerOptions(natsUrl),
    maxReconnectAttempts: -1,
    reconnectTimeWait: 200,
    pingInterval: 2000,
  });
  const broker = jetstream(nats);
  let turn = 0;

  // Plain subscriptions see each publication as it happens, and need no setting up again after a wipe.
  nats.subscribe('countersign.results.upstream', {
    callback(_error, message) {
      for (const answer of message.json<any[]>()) {
        told.push(answer);
        waiting.get(keyOf(answer))?.(answer);
      }
    },
  });
  nats.subscribe('countersign.events.task', {
    callback(_error, message) {
      for (const { id, data } of message.json<any[]>())
        published.push({ id, task_code: data.task_code, seq: data.seq, to_status: data.to_status });
    },
  });

  /** Goes from gateway to gateway until one gives an answer that is not an outage. */
  async function http(token: string, method: string, path: string, body?: unknown): Promise<any> {
    for (;;) {
      const reply = await fetch(sides[turn++ % sides.length]!.url + path, {
        method,
        headers: { authorization: `Bearer ${token}` },
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(2 * RESEND_AFTER_MS),
      })
        .then(async (response) => ({ status: response.status, body: await response.text() }))
        .catch((error: Error) => ({ status: 503, body: error.message }));
      if (reply.status < 300) return reply.body && JSON.parse(reply.body);
      if (reply.status !== 503 && reply.status !== 429)
        throw new Error(`${method} ${path} answered ${reply.status} ${reply.body}`);
      await sleep(100);
    }
  }

  async function overHttp(token: string, commands: any[]): Promise<void> {
    told.push(...(await http(token, 'POST', '/v1/commands', commands)));
  }

  async function overNats(commands: any[]): Promise<void> {
    const open = new Map(commands.map((command) => [keyOf(command), command]));
    const answered = new Promise<void>((resolve) => {
      for (const key of open.keys()) {
        waiting.set(key, () => {
          waiting.delete(key);
          if (open.delete(key) && open.size === 0) resolve();
        });
      }
    });
    for (let left = commands; open.size > 0; left = [...open.values()]) {
      const stored = await broker.publish('countersign.in.upstream', JSON.stringify(left), { timeout: 2000 }).then(
        () => true,
        () => false,
      );
      await Promise.race([answered, sleep(stored ? RESEND_AFTER_MS : 200, undefined, { ref: false })]);
    }
  }

  const admin = (method: string, path: string, body?: unknown) => http(adminToken, method, path, body);
  return { told, published, nats, admin, overHttp, overNats };
}
