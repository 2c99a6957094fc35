import type { Msg } from '@nats-io/transport-node';
import type { z } from 'zod';
import { explainIssues, hasRole, Refusal, requireScope, type Caller, type Operation } from '@countersign/contracts';
import { counter, secondsHistogram } from '@countersign/telemetry/metrics';
import { isOutage, Unavailable } from './outage.ts';
import { bytesOf, decode, encode, rpcSubject, writeReplies, type RpcReply, type RpcRequest } from './rpc-wire.ts';
import type { ServiceCore } from './service.ts';

/** Per operation and replica. Past either, callers are told to slow down instead of being queued without end. */
const REQUESTS_IN_HAND_MAX = 5000;
const BYTES_IN_HAND_MAX = 64 * 1024 * 1024;

const requests = counter('requests_total', 'Requests answered.', ['service', 'operation', 'outcome']);
const durations = secondsHistogram('request_seconds', 'Time to answer a request.', ['service', 'operation']);

export interface RequestContext {
  readonly caller: Caller;
  readonly traceparent?: string;
  /** For an operation that waits: fires when the caller hangs up. */
  readonly hungUp?: AbortSignal;
}

/** Answers an operation: checks who calls and what they sent, then runs `handle`, which may throw a `Refusal`. */
export function serve<Input extends z.ZodType, Output extends z.ZodType>(
  service: ServiceCore,
  operation: Operation<Input, Output>,
  handle: (input: z.output<Input>, context: RequestContext) => Promise<z.output<Output>> | z.output<Output>,
): void {
  const { nats, log } = service;
  const inHand = new Set<Promise<void>>();
  let [requestsInHand, bytesInHand] = [0, 0];

  async function execute({ caller, input, traceparent, hangUpSubject }: RpcRequest): Promise<unknown> {
    authorize(operation, caller);
    const parsed = operation.input.safeParse(operation.sealed ? (await service.secrets()).open(String(input)) : input);
    if (!parsed.success) throw new Refusal(400, 'invalid_request', explainIssues(parsed.error));
    if (!hangUpSubject) return handle(parsed.data, { caller, traceparent });
    const line = new AbortController();
    const listening = nats.subscribe(hangUpSubject, { callback: () => line.abort() });
    try {
      return await handle(parsed.data, { caller, traceparent, hungUp: line.signal });
    } finally {
      listening.unsubscribe();
    }
  }

  function explain(err: unknown): Refusal {
    if (err instanceof Refusal) return err;
    if (isOutage(err)) return new Unavailable('The database', err);
    log.error({ err, operation: operation.name }, 'A request failed');
    return new Refusal(500, 'internal_error', `The ${service.name} service failed; its log has the cause.`);
  }

  const problemOf = (error: unknown): RpcReply => ({ problem: explain(error).toProblem() });

  function count(reply: RpcReply, startedAt: number): void {
    const labels = { service: service.name, operation: operation.name };
    durations.observe(labels, (performance.now() - startedAt) / 1000);
    requests.inc({ ...labels, outcome: 'output' in reply ? 'ok' : reply.problem.status < 500 ? 'refused' : 'error' });
  }

  async function replyTo(request: RpcRequest): Promise<RpcReply> {
    requestsInHand++;
    const reply = await execute(request).then((output) => ({ output }), problemOf);
    requestsInHand--;
    return reply;
  }

  async function repliesTo(message: Msg): Promise<RpcReply[]> {
    if (requestsInHand >= REQUESTS_IN_HAND_MAX || bytesInHand > BYTES_IN_HAND_MAX) {
      const detail = `The ${service.name} service has too much in hand. Wait a second and send it again.`;
      throw new Refusal(429, 'overloaded', detail);
    }
    const asked: RpcRequest[] = JSON.parse(String(await decode(nats, message)));
    return Promise.all(asked.map(replyTo));
  }

  async function answer(message: Msg): Promise<void> {
    const startedAt = performance.now();
    const replies = await repliesTo(message).catch((error: unknown) => [problemOf(error)]);
    for (const reply of replies) count(reply, startedAt);
    const { data, headers } = encode(nats, writeReplies(replies));
    message.respond(data, { headers });
  }

  const subscription = nats.subscribe(rpcSubject(operation), {
    queue: service.name,
    callback: (err, message) => {
      if (err)
        return log.error(
          { err, operation: operation.name },
          "NATS refused a subscription; check the login's permissions",
        );
      bytesInHand += bytesOf(message);
      const answering: Promise<void> = answer(message)
        .catch((failure: unknown) => log.warn({ err: failure, operation: operation.name }, 'Could not send an answer'))
        .finally(() => {
          inHand.delete(answering);
          bytesInHand -= bytesOf(message);
        });
      inHand.add(answering);
    },
  });
  service.onStop(async () => {
    await subscription.drain();
    await Promise.all(inHand);
  });
}

function authorize({ access, scope, http }: Operation, caller: Caller): void {
  if (caller.scopes) requireScope(caller, ...[scope ?? (http?.method === 'GET' ? 'read' : 'manage')].flat());
  if (access === 'actor' || caller.kind === 'service') return;
  if (access !== 'service' && hasRole(caller, access)) return;
  throw new Refusal(403, 'role_required', `This needs the ${access} role, which ${caller.id} lacks. Ask an admin.`);
}
