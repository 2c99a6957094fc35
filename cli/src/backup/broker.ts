import { jetstreamManager } from '@nats-io/jetstream';
import { connect, errors, type NatsConnection } from '@nats-io/transport-node';
import {
  INTAKE_STREAM,
  pingOf,
  resultsStream,
  SERVICE_NAMES,
  serviceCaller,
  WORK_STREAM,
} from '@countersign/contracts';
import { SetupError } from '@countersign/database/errors';
import { brokerOptions, rpcSubject } from '@countersign/messaging';
import { messageOf } from '@countersign/telemetry';

export async function withBroker<Result>(
  url: string,
  work: (nats: NatsConnection) => Promise<Result>,
): Promise<Result> {
  const options = brokerOptions(url);
  const nats = await connect({ ...options, inboxPrefix: 'cs.inbox', timeout: 10_000 }).catch((cause: unknown) => {
    const advice = 'Check that it runs, and the address and login in NATS_URL.';
    throw new SetupError(`Cannot reach NATS at ${String(options.servers)}: ${messageOf(cause)}. ${advice}`, { cause });
  });
  return work(nats).finally(() => nats.close());
}

/** The services with a replica on this broker. One that is too stuck to answer counts, too. */
export async function servicesOn(nats: NatsConnection): Promise<string[]> {
  const ping = JSON.stringify([{ caller: serviceCaller('gateway'), input: null }]);
  const present = await Promise.all(
    SERVICE_NAMES.map((name) =>
      nats.request(rpcSubject(pingOf(name)), ping, { timeout: 3000 }).then(
        () => true,
        (error: unknown) => !(error instanceof errors.RequestError && error.isNoResponders()),
      ),
    ),
  );
  return SERVICE_NAMES.filter((_name, index) => present[index]);
}

/**
 * Work, commands and answers from after the backup speak of tickets in states that the restored ledger never saw.
 * The events stay: they move nothing, and they are the only record of what the backup lacks.
 */
export async function dropStaleMessages(nats: NatsConnection): Promise<void> {
  const { streams } = await jetstreamManager(nats);
  for await (const name of streams.names()) {
    if (name === WORK_STREAM || name === INTAKE_STREAM || name.startsWith(resultsStream(''))) await streams.purge(name);
  }
}
