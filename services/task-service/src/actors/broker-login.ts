import { errors } from '@nats-io/transport-node';
import { BROKER_GRANT_SUBJECT, BROKER_REVOKE_SUBJECT, resultsSubject } from '@countersign/contracts';
import { ensureStream, Unavailable } from '@countersign/messaging';
import type { TaskService } from '../tables.ts';

const KEEPER_TIMEOUT_MS = 12_000;

interface KeeperReply {
  readonly nats_url?: string;
  readonly error?: string;
}

/** Prepares a source's stream of answers, and gets it a new login. There is none where someone else runs the broker. */
export async function grantBrokerLogin(service: TaskService, source: string): Promise<string | undefined> {
  await ensureStream(service, resultsSubject(source));
  return (await askKeeper(service, BROKER_GRANT_SUBJECT, source))?.nats_url;
}

/** On a new broker, as after a restore, a source must find its stream before it has been sent an answer. */
export async function ensureResultStreams(service: TaskService): Promise<void> {
  const sources = await service.db.selectFrom('actor').select('id').where('kind', '=', 'system').execute();
  for (const { id } of sources) await ensureStream(service, resultsSubject(id));
}

/** False where someone else runs the broker. */
export async function endBrokerLogin(service: TaskService, source: string): Promise<boolean> {
  return (await askKeeper(service, BROKER_REVOKE_SUBJECT, source)) !== undefined;
}

async function askKeeper(
  { nats, log }: TaskService,
  subject: string,
  source: string,
): Promise<KeeperReply | undefined> {
  try {
    const message = await nats.request(subject, JSON.stringify({ source }), { timeout: KEEPER_TIMEOUT_MS });
    const reply = message.json<KeeperReply>();
    if (reply.error) throw new Error(reply.error);
    return reply;
  } catch (cause) {
    if (cause instanceof errors.RequestError && cause.isNoResponders()) return undefined;
    log.error({ err: cause, source }, 'Could not change a broker login');
    throw new Unavailable('The keeper of broker logins', cause);
  }
}
