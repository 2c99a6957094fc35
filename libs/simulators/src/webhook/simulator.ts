import { createHmac } from 'node:crypto';
import { MINUTE, SECOND } from '../core/clock.ts';
import { str } from '../core/json.ts';
import { createWorld, Refusal, serve } from '../core/server.ts';
import type { Call, Reply, Simulator, SimulatorOptions } from '../core/types.ts';

export interface WebhookSwitches {
  /**
   * What becomes of a post that was answered with 200. `drop` forgets it, so its status is 404;
   * `pending` publishes it after `pendingMs`; `fail` reports it as failed.
   */
  mode: 'publish' | 'drop' | 'pending' | 'fail';
  /** `Infinity` leaves posts pending until `settle` is called. */
  pendingMs: number;
  /** Whether a repeat of a pending or published key is ignored. */
  dedupe: boolean;
  /** With a secret (`whsec_` and base64), a POST needs a Standard Webhooks signature. */
  secret: string | undefined;
}

export type WebhookOptions = SimulatorOptions & Partial<WebhookSwitches>;

export interface WebhookSimulator extends Simulator<'ping' | 'post' | 'status', WebhookSwitches> {
  /** Holds `{key}`, as a channel's `status_url` does. */
  statusUrl: string;
  /** Ends every pending post now. */
  settle(status?: 'published' | 'failed'): void;
}

type Status = { status: 'pending' | 'failed' } | { status: 'published'; url: string };

const DEFAULTS: WebhookSwitches = { mode: 'publish', pendingMs: SECOND, dedupe: false, secret: undefined };
const RECEIVED: Reply = { body: { received: true } };
const STATUS_PATH = '/status/';

export function standardWebhookSignature(secret: string, id: string, timestamp: string, body: string): string {
  const key = Buffer.from(secret.replace(/^whsec_/, ''), 'base64');
  return `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')}`;
}

export async function startWebhookSimulator(options: WebhookOptions = {}): Promise<WebhookSimulator> {
  const world = createWorld(DEFAULTS, options);
  const { clock, posts, switches } = world;
  const statuses = new Map<string, Status>();
  const pending = new Set<{ key: string; call: Call }>();

  function checkSignature({ headers, text }: Call): void {
    if (switches.secret === undefined) return;
    const timestamp = str(headers['webhook-timestamp']);
    const expected = standardWebhookSignature(switches.secret, str(headers['webhook-id']), timestamp, text);
    const isSigned = str(headers['webhook-signature']).split(' ').includes(expected);
    if (isSigned && clock.isRecent(Number(timestamp) * SECOND, 5 * MINUTE)) return;
    throw new Refusal({ status: 401, body: { error: 'invalid signature' } });
  }

  function finish(key: string, { json }: Call, outcome: 'published' | 'failed'): void {
    if (outcome === 'failed') return void statuses.set(key, { status: 'failed' });
    const id = String(posts.length + 1);
    const url = `https://posts.example/${id}`;
    const [title, text] = [str(json?.title), str(json?.text)];
    posts.push({ id, at: clock.now(), key, title, text, url, format: 'post', recipients: [], mentions: [] });
    statuses.set(key, { status: 'published', url });
  }

  function post(call: Call): Reply {
    checkSignature(call);
    const key = str(call.json?.key);
    if (call.json?.type !== 'post' || !key || typeof call.json.text !== 'string') {
      return { status: 400, body: { error: 'expected {"type":"post", key, title, text}' } };
    }
    const known = statuses.get(key);
    if (switches.dedupe && known && known.status !== 'failed') return RECEIVED;
    if (switches.mode === 'pending') {
      const entry = { key, call };
      pending.add(entry);
      statuses.set(key, { status: 'pending' });
      clock.after(switches.pendingMs, () => {
        if (pending.delete(entry)) finish(key, call, 'published');
      });
    } else if (switches.mode !== 'drop') {
      finish(key, call, switches.mode === 'fail' ? 'failed' : 'published');
    }
    return RECEIVED;
  }

  const simulator = await serve(world, options, {
    sends: ['post'],
    route({ method, path, json }) {
      if (method === 'GET' && path.startsWith(STATUS_PATH)) return 'status';
      if (method !== 'POST' || path !== '/hook') return undefined;
      return json?.type === 'ping' ? 'ping' : 'post';
    },
    endpoints: {
      post,
      ping(call) {
        checkSignature(call);
        return RECEIVED;
      },
      status({ path }) {
        const body = statuses.get(decodeURIComponent(path.slice(STATUS_PATH.length)));
        return body ? { body } : { status: 404, body: { error: 'not seen' } };
      },
    },
  });

  return {
    ...simulator,
    url: `${simulator.baseUrl}/hook`,
    statusUrl: `${simulator.baseUrl}${STATUS_PATH}{key}`,
    settle(status = 'published') {
      for (const { key, call } of pending) finish(key, call, status);
      pending.clear();
    },
  };
}
