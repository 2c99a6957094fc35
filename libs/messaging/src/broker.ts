import { connect, errors, type NatsConnection } from '@nats-io/transport-node';
import { SetupError } from '@countersign/database';
import type { Logger } from '@countersign/telemetry';
import { brokerOptions } from './broker-options.ts';
import { Unavailable } from './outage.ts';

/** Below the broker's default `max_payload` of 1 MiB, with room for headers. */
export const MESSAGE_BYTES_MAX = 1000 * 1024;

const reconnecting = new WeakSet<NatsConnection>();

/** nats.js discards what is sent in this state, so a request could only time out. */
export const isReconnecting = (nats: NatsConnection): boolean => reconnecting.has(nats);

export async function connectBroker(urls: string, name: string, log: Logger): Promise<NatsConnection> {
  const nats = await connect({
    ...brokerOptions(urls),
    name: `countersign ${name}`,
    // Sources may listen under the default `_INBOX`; replies between services stay out of it.
    inboxPrefix: 'cs.inbox',
    maxReconnectAttempts: -1,
    reconnectTimeWait: 250,
    // A stack trace for every request, in case it fails, would cost more than the request.
    noAsyncTraces: true,
    pingInterval: 10_000,
  }).catch((cause: unknown) => {
    if (!(cause instanceof errors.AuthorizationError)) throw new Unavailable('NATS', cause);
    throw new SetupError('NATS refused the login. Check the user and password in NATS_URL.', { cause });
  });
  void followStatus(nats, log);
  return nats;
}

async function followStatus(nats: NatsConnection, log: Logger): Promise<void> {
  for await (const status of nats.status()) {
    if (status.type === 'disconnect') {
      reconnecting.add(nats);
      log.warn('Lost the connection to NATS; reconnecting');
    } else if (status.type === 'reconnect') {
      reconnecting.delete(nats);
      log.info('Reconnected to NATS');
    } else if (status.type === 'error') log.error({ err: status.error }, 'NATS reported an error');
  }
}
