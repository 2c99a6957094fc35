import { connect, type Msg, type NatsConnection } from '@nats-io/transport-node';
import { z } from 'zod';
import { BROKER_GRANT_SUBJECT, BROKER_REVOKE_SUBJECT, SOURCE_NAME } from '@countersign/contracts';
import { brokerOptions } from '@countersign/messaging/broker-options';
import { newPassword } from '../files.ts';
import {
  FROM_SOURCE_PREFIX,
  PULL_PREFIX,
  TO_SOURCE_PREFIX,
  readSourcePasswords,
  sourceUser,
  writeAccounts,
} from './accounts.ts';
import { apiError, asSourceSeesIt, judge } from './source-requests.ts';

const BROKER_PATIENCE_MS = 10_000;
const loginRequest = z.object({ source: z.string().regex(SOURCE_NAME) });

export interface KeeperOptions {
  /** The services' login. */
  readonly natsUrl: string;
  /** `host:port`, as sources reach the broker. */
  readonly publicAddress: string;
  /** The folder from which the server includes `accounts.conf`. */
  readonly configDir: string;
  /** Has the server read its config again, and resolves once it has. */
  readonly reload: () => Promise<void>;
  readonly log: (line: string) => void;
}

/** Grants and revokes sources' broker logins, and passes on the JetStream requests that a source may make. */
export async function startBrokerKeeper(options: KeeperOptions): Promise<{ stop(): Promise<void> }> {
  const { natsUrl, configDir, log } = options;
  const address = brokerOptions(natsUrl);
  const services = { user: address.user ?? '', password: address.pass ?? '' };
  const nats = await connect({
    ...address,
    name: 'countersign broker keeper',
    inboxPrefix: 'cs.inbox',
    maxReconnectAttempts: -1,
    reconnectTimeWait: 100,
  });
  let lastChange: Promise<unknown> = Promise.resolve();

  async function setPassword(source: string, password: string | undefined): Promise<void> {
    const passwords = readSourcePasswords(configDir);
    const isNew = !passwords.has(source);
    if (password) passwords.set(source, password);
    else if (!passwords.delete(source)) return;
    writeAccounts(configDir, services, passwords);
    await options.reload();
    // nats-server 2.9 connects a new account's imports only at the reload after the one that adds it.
    if (isNew) await options.reload();
    log(`${password ? 'Granted' : 'Revoked'} the login of ${source}`);
  }

  function changeLogins(subject: string, change: (source: string) => Promise<object>): void {
    answer(
      subject,
      (error) => ({ error }),
      async (message) => {
        const request = loginRequest.safeParse(message.json());
        if (!request.success) throw new Error('Send {"source": NAME}, of 1 to 64 letters, digits, - and _.');
        const changing = lastChange.then(() => change(request.data.source));
        lastChange = Promise.allSettled([changing]);
        message.respond(JSON.stringify(await changing));
      },
    );
  }

  function answer(subject: string, failure: (why: string) => object, handle: (message: Msg) => Promise<void>): void {
    nats.subscribe(subject, {
      callback(refused, message) {
        if (refused) return log(`NATS refused the subscription to ${subject}: ${refused.message}`);
        handle(message).catch((error: Error) => {
          log(`${message.subject}: ${error.message}`);
          if (!nats.isClosed()) message.respond(JSON.stringify(failure(error.message)));
        });
      },
    });
  }

  changeLogins(BROKER_GRANT_SUBJECT, async (source) => {
    const password = newPassword();
    await setPassword(source, password);
    return { nats_url: `nats://${sourceUser(source)}:${password}@${options.publicAddress}` };
  });
  changeLogins(BROKER_REVOKE_SUBJECT, (source) => setPassword(source, undefined).then(() => ({})));
  answer(
    `${FROM_SOURCE_PREFIX}>`,
    (why) => apiError(500, why),
    (message) => passOnRequest(nats, message),
  );
  nats.subscribe(`${PULL_PREFIX}>`, {
    callback: (refused, message) =>
      refused ? log(`NATS refused a subscription: ${refused.message}`) : passOnPull(nats, message),
  });
  await nats.flush();
  return { stop: () => lastChange.then(() => nats.close()) };
}

function splitSource({ subject }: Msg, prefix: string): [source: string, rest: string] {
  const dot = subject.indexOf('.', prefix.length);
  return [subject.slice(prefix.length, dot), subject.slice(dot + 1)];
}

async function passOnRequest(nats: NatsConnection, message: Msg): Promise<void> {
  const [source, request] = splitSource(message, FROM_SOURCE_PREFIX);
  const verdict = judge(source, request, message.string());
  if (verdict.kind === 'tell') message.respond(JSON.stringify(verdict.answer));
  if (verdict.kind !== 'ask') return;
  if (!message.reply) return nats.publish(verdict.subject, verdict.body);
  const answer = await nats.request(verdict.subject, verdict.body, { timeout: BROKER_PATIENCE_MS });
  message.respond(asSourceSeesIt(source, answer.string()));
}

/** A pull that is refused gets its answer from `passOnRequest`. */
function passOnPull(nats: NatsConnection, message: Msg): void {
  const [source, consumer] = splitSource(message, PULL_PREFIX);
  const verdict = judge(source, `API.CONSUMER.MSG.NEXT.${consumer}`, '');
  if (verdict.kind !== 'pull' || !message.reply) return;
  nats.publish(verdict.subject, message.data, { reply: `${TO_SOURCE_PREFIX}${source}.${message.reply}` });
}
