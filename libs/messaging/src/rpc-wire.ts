import { createInbox, headers, type Msg, type MsgHdrs, type NatsConnection } from '@nats-io/transport-node';
import type { Caller, Operation, Problem } from '@countersign/contracts';
import { MESSAGE_BYTES_MAX } from './broker.ts';
import { viaBroker } from './outage.ts';

const PARTS_AT = 'Countersign-Parts-At';
const PART_COUNT = 'Countersign-Part-Count';
const IS_PROBLEM = 'Countersign-Problem';
const PARTS_KEPT_MS = 30_000;

export interface RpcRequest {
  readonly caller: Caller;
  readonly input: unknown;
  readonly traceparent?: string;
  /** For an operation that waits: a message here says that the caller has hung up. */
  readonly hangUpSubject?: string;
}

export type RpcReply = { readonly output: unknown } | { readonly problem: Problem };

interface Encoded {
  readonly data: Uint8Array;
  readonly headers?: MsgHdrs;
}

/** Outside every stream's subjects, or the stream would answer first. Only services may publish here. */
export function rpcSubject({ service, name }: Pick<Operation, 'service' | 'name'>): string {
  return `cs.rpc.${service}.${name}`;
}

/** A value too large for one message stays with its sender for a while, and the receiver fetches it in parts. */
export function encode(nats: NatsConnection, value: unknown): Encoded {
  const data = Buffer.from(JSON.stringify(value));
  if (data.length <= MESSAGE_BYTES_MAX) return { data };
  const [subject, count] = [createInbox('cs.parts'), Math.ceil(data.length / MESSAGE_BYTES_MAX)];
  const parts = nats.subscribe(subject, {
    callback: (_error, request) => {
      const index = Number(request.string());
      request.respond(data.subarray(index * MESSAGE_BYTES_MAX, (index + 1) * MESSAGE_BYTES_MAX));
      if (index === count - 1) forget();
    },
  });
  const timer = setTimeout(forget, PARTS_KEPT_MS).unref();
  function forget(): void {
    clearTimeout(timer);
    parts.unsubscribe();
  }
  const pointer = headers();
  pointer.set(PARTS_AT, subject);
  pointer.set(PART_COUNT, String(count));
  return { data: new Uint8Array(), headers: pointer };
}

/** The body is the bare output, so that the gateway can pass it on unread. A header tells a problem from it. */
export function encodeReply(nats: NatsConnection, reply: RpcReply): Encoded {
  if ('output' in reply) return encode(nats, reply.output ?? null);
  const { data, headers: marked = headers() } = encode(nats, reply.problem);
  marked.set(IS_PROBLEM, 'true');
  return { data, headers: marked };
}

export function isProblem(reply: Msg): boolean {
  return reply.headers?.has(IS_PROBLEM) ?? false;
}

/** With the parts that have yet to be fetched. */
export function bytesOf({ data, headers: pointer }: Msg): number {
  return data.length + Number(pointer?.get(PART_COUNT) ?? 0) * MESSAGE_BYTES_MAX;
}

/** The JSON that `encode` made. */
export async function jsonOf(nats: NatsConnection, { data, headers: pointer }: Msg): Promise<Buffer> {
  const subject = pointer?.get(PARTS_AT);
  if (!subject) return Buffer.from(data.buffer, data.byteOffset, data.length);
  const parts: Uint8Array[] = [];
  for (let index = 0; index < Number(pointer?.get(PART_COUNT)); index++) {
    parts.push((await viaBroker(nats.request(subject, String(index), { timeout: 10_000 }))).data);
  }
  return Buffer.concat(parts);
}
