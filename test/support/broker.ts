import { jetstream } from '@nats-io/jetstream';
import type { NatsConnection } from '@nats-io/transport-node';

/** Gathers the items of every array on a stream, from its start, until the connection closes. */
export async function follow(nats: NatsConnection, stream: string) {
  const items: any[] = [];
  const consumer = await jetstream(nats).consumers.get(stream);
  await consumer.consume({ callback: (message) => void items.push(...message.json<any[]>()) });
  return items;
}

export function publishAs(nats: NatsConnection, source: string, body: unknown) {
  const data = typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body);
  return jetstream(nats).publish(`countersign.in.${source}`, data);
}
