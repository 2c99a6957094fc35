import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import type { Type } from 'protobufjs';
import type { WebSocket, WebSocketServer } from 'ws';
import type { Delivery } from '../core/callback.ts';
import { type Fields, parseFields, str } from '../core/json.ts';
import type { World } from '../core/server.ts';
import { randomId } from '../core/text.ts';
import type { Call, Reply } from '../core/types.ts';
import type { FeishuAppSwitches } from './app-switches.ts';

const SCHEMA = `
  syntax = "proto2";
  message Header { required string key = 1; required string value = 2; }
  message Frame {
    required uint64 SeqID = 1; required uint64 LogID = 2; required int32 service = 3; required int32 method = 4;
    repeated Header headers = 5; optional string payloadEncoding = 6; optional string payloadType = 7;
    optional bytes payload = 8; optional string LogIDNew = 9;
  }`;
const SERVICE_ID = 33_554_678;
const [CONTROL, DATA] = [0, 1];

/** Feishu's end of the long connection: protobuf frames over a WebSocket, on a port of its own. */
export class LongConnections {
  /** How many connections have been made. */
  opened = 0;
  readonly #world: World<FeishuAppSwitches>;
  readonly #tickets = new Set<string>();
  /** By the `LogID` of the frame, which an ack has to repeat in all 64 bits. */
  readonly #waiting = new Map<string, (ack: Fields) => void>();
  #started: Promise<{ server: WebSocketServer; frame: Type }> | undefined;
  #server: WebSocketServer | undefined;

  constructor(world: World<FeishuAppSwitches>) {
    this.#world = world;
  }

  get count(): number {
    return this.#server?.clients.size ?? 0;
  }

  /** Answers the app's request for an address, which works once. */
  async grant({ json }: Call): Promise<Reply> {
    const { appId, appSecret, pingIntervalS } = this.#world.switches;
    if (json?.AppID !== appId || json.AppSecret !== appSecret) return { body: { code: 514, msg: 'auth failed' } };
    const { server } = await (this.#started ??= this.#start());
    const path = `/ws/v2?device_id=${randomId()}&service_id=${SERVICE_ID}`;
    this.#tickets.add(path);
    const ClientConfig = {
      PingInterval: pingIntervalS,
      ReconnectCount: -1,
      ReconnectInterval: 120,
      ReconnectNonce: 30,
    };
    return {
      body: {
        code: 0,
        msg: '',
        data: { URL: `ws://127.0.0.1:${(server.address() as AddressInfo).port}${path}`, ClientConfig },
      },
    };
  }

  /** Sends an event to one connection, last fragment first, and gives the ack as a callback's answer. */
  async deliver(event: Fields, deadlineMs: number): Promise<Delivery> {
    const started = await this.#started;
    const sockets = [...(started?.server.clients ?? [])];
    const socket = sockets[Math.floor(Math.random() * sockets.length)];
    if (!started || !socket) return { status: 0, text: 'The app has no connection.' };
    const bytes = Buffer.from(JSON.stringify(event));
    const { fragmentBytes } = this.#world.switches;
    const [LogID, message_id, sum] = [
      String(randomBytes(8).readBigUInt64BE()),
      randomId(),
      Math.ceil(bytes.length / fragmentBytes),
    ];
    for (let seq = sum - 1; seq >= 0; seq--) {
      const headers = Object.entries({ type: 'event', message_id, sum, seq }).map(([key, value]) => ({
        key,
        value: String(value),
      }));
      const payload = bytes.subarray(seq * fragmentBytes, (seq + 1) * fragmentBytes);
      socket.send(
        started.frame.encode({ SeqID: seq, LogID, service: SERVICE_ID, method: DATA, headers, payload }).finish(),
      );
    }
    const ack = await new Promise<Fields>((resolve) => {
      this.#waiting.set(LogID, resolve);
      setTimeout(resolve, deadlineMs, { code: 0 }).unref();
    });
    this.#waiting.delete(LogID);
    return { status: Number(ack.code), text: Buffer.from(str(ack.data), 'base64').toString() || '{}' };
  }

  /** Cuts every connection, as a restart of Feishu's servers does. */
  drop(): void {
    for (const socket of this.#server?.clients ?? []) socket.terminate();
  }

  close(): void {
    this.drop();
    this.#server?.close();
  }

  async #start(): Promise<{ server: WebSocketServer; frame: Type }> {
    const [{ WebSocketServer }, { default: protobuf }] = await Promise.all([import('ws'), import('protobufjs')]);
    const frame = protobuf.parse(SCHEMA, { keepCase: true }).root.lookupType('Frame');
    const verifyClient = ({ req }: { req: { url?: string } }): boolean => this.#tickets.delete(req.url ?? '');
    const server = (this.#server = new WebSocketServer({ host: '127.0.0.1', port: 0, verifyClient }));
    server.on('connection', (socket) => {
      this.opened++;
      socket.on('error', () => socket.terminate());
      socket.on('message', (bytes: Buffer) => this.#receive(socket, frame, bytes));
    });
    await once(server, 'listening');
    return { server, frame };
  }

  #receive(socket: WebSocket, frame: Type, bytes: Buffer): void {
    const got = frame.toObject(frame.decode(bytes), { longs: String });
    if (got.service !== SERVICE_ID) return socket.terminate();
    if (got.method === DATA) return this.#waiting.get(got.LogID)?.(parseFields(String(got.payload)) ?? {});
    if (!this.#world.switches.answersPings) return;
    socket.send(frame.encode({ ...got, method: CONTROL, headers: [{ key: 'type', value: 'pong' }] }).finish());
  }
}
