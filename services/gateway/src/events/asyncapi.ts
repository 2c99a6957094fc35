import { z } from 'zod';
import { answer, cloudEvent, command, COMMANDS_PER_ARRAY_MAX, EVENT_STREAM_PATH } from '@countersign/contracts';
import { EVENTS_SUBJECT, feedEvent, INTAKE_PREFIX, RESULTS_PREFIX } from '@countersign/contracts';
import { INFO, schemaOf, type Json } from '../api-documents.ts';

interface Flow {
  /** Null where the subscriber chooses it. */
  readonly address: string | null;
  readonly servers: readonly string[];
  /** What Countersign does. */
  readonly action: 'send' | 'receive';
  readonly summary: string;
  readonly payload: z.ZodType;
}

const FLOWS: Record<string, Flow> = {
  commands: {
    address: `${INTAKE_PREFIX}{source}`,
    servers: ['nats', 'kafka'],
    action: 'receive',
    summary: 'Dispatches and receipts, in at most 1 MiB. On Kafka, key them by task_code.',
    payload: z.union([command, z.array(command).min(1).max(COMMANDS_PER_ARRAY_MAX)]),
  },
  answers: {
    address: `${RESULTS_PREFIX}{source}`,
    servers: ['nats', 'kafka'],
    action: 'send',
    summary: 'An answer for each command, on the broker that carried it.',
    payload: z.array(answer),
  },
  natsEvents: {
    address: EVENTS_SUBJECT,
    servers: ['nats'],
    action: 'send',
    summary: 'Committed events. A repeat keeps its id.',
    payload: z.array(cloudEvent),
  },
  kafkaEvents: {
    address: EVENTS_SUBJECT,
    servers: ['kafka'],
    action: 'send',
    summary: 'One committed event a record, keyed by task_code. A repeat keeps its id.',
    payload: feedEvent,
  },
  eventStream: {
    address: EVENT_STREAM_PATH,
    servers: ['gateway'],
    action: 'send',
    summary:
      'Server-sent events. It takes a bearer token and the filters of GET /v1/events, and resumes from Last-Event-ID.',
    payload: feedEvent,
  },
  webhooks: {
    address: null,
    servers: ['gateway'],
    action: 'send',
    summary: "One event a POST to a subscription's url, signed as Standard Webhooks.",
    payload: feedEvent,
  },
};

/** The AsyncAPI document, from the same schemas that check each command. */
export function asyncApiDocument(): Json {
  const each = (describe: (name: string, flow: Flow) => Json): Json =>
    Object.fromEntries(Object.entries(FLOWS).map(([name, flow]) => [name, describe(name, flow)]));
  const server = (protocol: string, port: number): Json => ({
    protocol,
    host: '{host}',
    variables: { host: { default: `localhost:${port}` } },
  });
  return {
    asyncapi: '3.0.0',
    info: INFO,
    defaultContentType: 'application/json',
    servers: { nats: server('nats', 4222), kafka: server('kafka', 9092), gateway: server('http', 7420) },
    channels: each((name, { address, servers, action, payload }) => ({
      address,
      servers: servers.map((id) => ({ $ref: `#/servers/${id}` })),
      parameters: address?.includes('{source}') ? { source: { description: 'An actor of kind system.' } } : undefined,
      // AsyncAPI builds on draft 7 of JSON Schema, unlike OpenAPI.
      messages: { [name]: { payload: schemaOf(payload, action === 'receive' ? 'input' : 'output', 'draft-7') } },
    })),
    operations: each((name, { action, summary }) => ({ action, summary, channel: { $ref: `#/channels/${name}` } })),
  };
}
