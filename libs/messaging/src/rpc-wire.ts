import { createInbox, headers, type Msg, type MsgHdrs, type NatsConnection } from '@nats-io/transport-node';
import { Refusal, type Caller, type Operation, type Problem } from '@countersign/contracts';
import { MESSAGE_BYTES_MAX } from './broker.ts';
import { viaBroker } from './outage.ts';

const PARTS_AT = 'Countersign-Parts-At';
const PART_COUNT = 'Countersign-Part-Count';
const PROBLEM_MARK = '!';
const PARTS_KEPT_MS = 30_000;

/** A request message is a JSON array of these. */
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

/** A text too large for one message stays with its sender for a while, and the receiver fetches it in parts. */
export function encode(nats: NatsConnection, text: string): Encoded {
  const data = Buffer.from(text);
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

/** A line for each request, in order. An output stands bare, so that the gateway can pass it on unread. */
export function writeReplies(replies: readonly RpcReply[]): string {
  const lineOf = (reply: RpcReply): string =>
    'output' in reply ? JSON.stringify(reply.output ?? null) : PROBLEM_MARK + JSON.stringify(reply.problem);
  return replies.map(lineOf).join('\n');
}

/** Each output's JSON, or a refusal. One line alone answers all the requests of a message that was not read. */
export function readReplies(bytes: Buffer, count: number): (Buffer | Refusal)[] {
  let start = 0;
  return Array.from({ length: count }, () => {
    const end = bytes.indexOf('\n', start);
    const line = bytes.subarray(start, end === -1 ? undefined : end);
    start = end + 1;
    return line.toString('latin1', 0, 1) === PROBLEM_MARK ? Refusal.from(JSON.parse(line.toString('utf8', 1))) : line;
  });
}

/** With the parts that have yet to be fetched. */
export function bytesOf({ data, headers: pointer }: Msg): number {
  return data.length + Number(pointer?.get(PART_COUNT) ?? 0) * MESSAGE_BYTES_MAX;
}

/** The bytes of the text that `encode` was given. */
export async function decode(nats: NatsConnection, { data, headers: pointer }: Msg): Promise<Buffer> {
  const subject = pointer?.get(PARTS_AT);
  if (!subject) return Buffer.from(data.buffer, data.byteOffset, data.length);
  const parts: Uint8Array[] = [];
  for (let index = 0; index < Number(pointer?.get(PART_COUNT)); index++) {
    parts.push((await viaBroker(nats.request(subject, String(index), { timeout: 10_000 }))).data);
  }
  return Buffer.concat(parts);
}
