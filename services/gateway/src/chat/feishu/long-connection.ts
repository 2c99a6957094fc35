import { addAbortListener } from 'node:events';
import { LRUCache } from 'lru-cache';
import { WebSocket } from 'ws';
import { z } from 'zod';
import { ask, bodyOf, endpoint, errorOf, FEISHU, FEISHU_ORIGIN } from '@countersign/channels/bots';
import type { FeishuBotConfig } from '@countersign/contracts';
import { PlatformFailure, type Connection } from '../platform.ts';
import { CONTROL, DATA, decodeFrame, encodeFrame, type Frame } from './frame.ts';

const HANDSHAKE_MS = 10_000;
const FRAME_BYTES_MAX = 4 * 1024 * 1024;
const FRAGMENTS_WAIT_MS = 10_000;
const DEFAULT_PING_S = 120;

const Granted = z.object({
  data: z.object({
    URL: z.url({ protocol: /^wss?$/ }),
    ClientConfig: z.object({ PingInterval: z.number().positive().catch(DEFAULT_PING_S) }).optional(),
  }),
});

/** Resolves when Feishu closes the connection or `signal` fires. Throws if it cannot be made, or breaks. */
export async function holdConnection(
  { app_id, app_secret, base_url = FEISHU_ORIGIN }: FeishuBotConfig,
  connection: Connection,
  handle: (event: unknown) => Promise<object>,
): Promise<void> {
  const json = { AppID: app_id, AppSecret: app_secret };
  const answer = await ask(FEISHU, { method: 'POST', url: endpoint(base_url, '/callback/ws/endpoint'), json }, [
    app_secret,
  ]);
  const granted = bodyOf(answer, Granted)?.data;
  if (!granted) throw new PlatformFailure(errorOf(FEISHU, answer));
  if (connection.signal.aborted) return;

  const socket = new WebSocket(granted.URL, { handshakeTimeout: HANDSHAKE_MS, maxPayload: FRAME_BYTES_MAX });
  const service = Number(new URL(granted.URL).searchParams.get('service_id'));
  const assemble = assembler();
  let isAnswering = true;
  let fault: unknown;
  const fail = (error: unknown): void => {
    fault ??= error;
    socket.terminate();
  };
  const send = (frame: Frame): void => {
    if (socket.readyState === WebSocket.OPEN) socket.send(encodeFrame(frame));
  };

  /** A connection can die in silence, which only an unanswered ping shows. */
  function ping(): void {
    if (!isAnswering) return fail(new Error('Feishu stopped answering pings. Check the network.'));
    isAnswering = false;
    send({ seqId: '0', logId: '0', service, method: CONTROL, headers: [['type', 'ping']] });
  }

  async function receive(bytes: Buffer): Promise<void> {
    isAnswering = true;
    const frame = decodeFrame(bytes);
    const headers = new Map(frame.headers);
    const whole = frame.method === DATA && headers.get('type') === 'event' && assemble(headers, frame.payload);
    if (!whole) return;
    const startedAt = Date.now();
    // On a 500, Feishu sends the event again later.
    const ack = await handle(JSON.parse(whole.toString())).then(
      (result) => ({ code: 200, data: Buffer.from(JSON.stringify(result)).toString('base64') }),
      (error: unknown) => {
        connection.dropped(error);
        return { code: 500 };
      },
    );
    send({
      ...frame,
      headers: [...frame.headers, ['biz_rt', String(Date.now() - startedAt)]],
      payload: Buffer.from(JSON.stringify(ack)),
    });
  }

  let pinging: NodeJS.Timeout | undefined;
  socket.on('error', fail);
  socket.on('message', (bytes: Buffer) => void receive(bytes).catch(fail));
  socket.on('open', () => {
    connection.opened();
    ping();
    pinging = setInterval(ping, (granted.ClientConfig?.PingInterval ?? DEFAULT_PING_S) * 1000);
  });
  const listening = addAbortListener(connection.signal, () => socket.terminate());
  await new Promise((resolve) => socket.once('close', resolve));
  listening[Symbol.dispose]();
  clearInterval(pinging);
  if (fault && !connection.signal.aborted) throw fault;
}

/** A large event comes in `sum` fragments, in any order. Gives the whole once the last has come. */
function assembler(): (headers: ReadonlyMap<string, string>, payload?: Uint8Array) => Buffer | undefined {
  const waiting = new LRUCache<string, Map<number, Uint8Array>>({ max: 100, ttl: FRAGMENTS_WAIT_MS });
  return (headers, payload = new Uint8Array()) => {
    const id = headers.get('message_id') ?? '';
    const parts = (waiting.get(id) ?? new Map<number, Uint8Array>()).set(Number(headers.get('seq') ?? 0), payload);
    if (parts.size < Number(headers.get('sum') ?? 1)) return void waiting.set(id, parts);
    waiting.delete(id);
    return Buffer.concat([...parts].sort(([a], [b]) => a - b).map(([, part]) => part));
  };
}
