import { errors } from '@nats-io/transport-node';
import { BROKER_GRANT_SUBJECT, resultsSubject } from '@countersign/contracts';
import { ensureStream, Unavailable } from '@countersign/messaging';
import type { TaskService } from '../tables.ts';

const GRANT_TIMEOUT_MS = 12_000;

/** Prepares a source's stream of answers, and gets its login. There is none where someone else runs the broker. */
export async function grantBrokerLogin(service: TaskService, source: string): Promise<string | undefined> {
  await ensureStream(service, resultsSubject(source));
  try {
    const reply = await service.nats.request(BROKER_GRANT_SUBJECT, JSON.stringify({ source }), {
      timeout: GRANT_TIMEOUT_MS,
    });
    const { nats_url, error } = reply.json<{ nats_url?: string; error?: string }>();
    if (error) throw new Error(error);
    return nats_url;
  } catch (cause) {
    if (cause instanceof errors.RequestError && cause.isNoResponders()) return undefined;
    service.log.error({ err: cause, source }, 'Could not get a broker login');
    throw new Unavailable('The keeper of broker logins', cause);
  }
}
