import type { NatsConnection } from '@nats-io/transport-node';
import type { z } from 'zod';
import { Refusal, serviceCaller, type Caller, type Operation } from '@countersign/contracts';
import { batched } from './batch.ts';
import { isReconnecting } from './broker.ts';
import { Unavailable } from './outage.ts';
import { decode, encode, readReplies, rpcSubject, type RpcRequest } from './rpc-wire.ts';
import type { ServiceCore } from './service.ts';

const TIMEOUT_MS = 15_000;
const HANG_UP_REPEAT_MS = 100;
/** No group waits for another, which may be with a frozen replica. */
const GROUPS = { weightMax: 100, atOnce: Infinity };

type Reply = Buffer | Refusal;
type Sender = (request: RpcRequest) => Promise<Reply>;
const groupSenders = new WeakMap<NatsConnection, Map<Operation, Sender>>();

export interface CallOptions {
  /** On whose behalf; by default the calling service itself. */
  readonly caller?: Caller;
  readonly traceparent?: string;
  /** Tells an operation that waits that nobody wants its answer any more. */
  readonly hungUp?: AbortSignal;
}

/** Asks the service that owns an operation. Throws its `Refusal`, or `Unavailable` when there is no answer. */
export async function call<Input extends z.ZodType, Output extends z.ZodType>(
  service: ServiceCore,
  operation: Operation<Input, Output>,
  input: z.input<Input>,
  options?: CallOptions,
): Promise<z.output<Output>> {
  return JSON.parse(String(await callForJson(service, operation, input, options)));
}

/** The same, but gives the output's JSON unread. */
export async function callForJson<Input extends z.ZodType>(
  service: ServiceCore,
  operation: Operation<Input>,
  input: z.input<Input>,
  { caller = serviceCaller(service.name), traceparent, hungUp }: CallOptions = {},
): Promise<Buffer> {
  const { nats } = service;
  if (isReconnecting(nats)) throw new Unavailable('NATS');
  const sent = operation.sealed ? (await service.secrets()).seal(input) : input;
  const hangUp = hungUp && relayHangUp(nats, hungUp);
  const request = { caller, input: sent, traceparent, hangUpSubject: hangUp?.subject };
  const reply = await senderOf(nats, operation)(request).finally(hangUp?.end);
  if (reply instanceof Refusal) throw reply;
  return reply;
}

/** A replica listens only once it has taken the request up, so a hang-up is repeated until `end`. */
function relayHangUp(nats: NatsConnection, hungUp: AbortSignal): { subject: string; end: () => void } {
  const subject = `cs.hang-up.${crypto.randomUUID()}`;
  let repeat: NodeJS.Timeout | undefined;
  function announce(): void {
    if (nats.isClosed()) return;
    nats.publish(subject);
    repeat = setTimeout(announce, HANG_UP_REPEAT_MS);
  }
  function end(): void {
    hungUp.removeEventListener('abort', announce);
    clearTimeout(repeat);
  }
  if (hungUp.aborted) announce();
  else hungUp.addEventListener('abort', announce);
  return { subject, end };
}

function senderOf(nats: NatsConnection, operation: Operation): Sender {
  if (!operation.grouped) return async (request) => (await exchange(nats, operation, [request]))[0] as Reply;
  const senders = groupSenders.get(nats) ?? new Map<Operation, Sender>();
  const sender = senders.get(operation) ?? batched((requests) => exchange(nats, operation, requests), GROUPS);
  groupSenders.set(nats, senders.set(operation, sender));
  return sender;
}

async function exchange(nats: NatsConnection, operation: Operation, requests: RpcRequest[]): Promise<Reply[]> {
  const { data, headers } = encode(nats, JSON.stringify(requests));
  const message = await nats
    .request(rpcSubject(operation), data, { headers, timeout: operation.timeoutMs ?? TIMEOUT_MS })
    .catch((cause: unknown) => {
      throw new Unavailable(`The ${operation.service} service`, cause);
    });
  return readReplies(await decode(nats, message), requests.length);
}
