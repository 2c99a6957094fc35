import { jetstreamManager } from '@nats-io/jetstream';
import { SERVICE_NAMES } from '@countersign/contracts';
import { SecretBox } from '@countersign/database';
import { messageOf } from '@countersign/telemetry';
import { servicesOn, withBroker } from '../backup/broker.ts';
import { majorVersion, requireKeys, withDatabase } from '../backup/database.ts';
import { secretKeysOf } from '../backup/place.ts';
import { POSTGRES_MAJOR_MIN } from '../stack/binaries.ts';
import { attempt, fault, ok, warning, type Finding } from './finding.ts';

const CLOCK_GAP_S_MAX = 5;
const NATS_VERSION_MIN = '2.9.4';
const MIB = 1024 * 1024;

/** Each problem whose condition holds, or else that all is well. */
function verdict(check: string, allWell: string, problems: [holds: boolean, finding: Finding][]): Finding[] {
  const found = problems.flatMap(([holds, finding]) => (holds ? [finding] : []));
  return found.length > 0 ? found : [ok(check, allWell)];
}

interface DatabaseFacts {
  readonly encoding: string;
  readonly writable: boolean;
  readonly durable: boolean;
  readonly used: number;
  readonly allowed: number;
  readonly now: Date;
}

export function checkDatabase(url: string, folder: string | undefined): Promise<Finding[]> {
  const check = 'PostgreSQL';
  return withDatabase(url, async (query) => {
    const major = await majorVersion(query);
    const askedAt = Date.now();
    const [facts] = await query<DatabaseFacts>(`
      select current_setting('server_encoding') as encoding, now(),
        has_database_privilege(current_database(), 'create') and not pg_is_in_recovery() as writable,
        current_setting('fsync') = 'on' and current_setting('synchronous_commit') <> 'off' as durable,
        (select sum(numbackends)::int from pg_stat_database) as used, current_setting('max_connections')::int as allowed`);
    const { encoding, writable, durable, used, allowed, now } = facts as DatabaseFacts;
    const gapS = Math.round(Math.max(askedAt - now.getTime(), now.getTime() - Date.now()) / 1000);
    const connections = `${used} of ${allowed} connections in use`;
    // prettier-ignore
    const server = verdict(check, `version ${major}, ${connections}`, [
      [major < POSTGRES_MAJOR_MIN, fault(check, `Version ${major} is too old. Use ${POSTGRES_MAJOR_MIN} or later.`)],
      [encoding !== 'UTF8', fault(check, `The database's encoding is ${encoding}. Create it with ENCODING 'UTF8'.`)],
      [!writable, fault(check, "This login cannot create schemas. Connect to the primary, as the database's owner.")],
      [!durable, fault(check, 'A crash could forget a send and so repeat it. Turn on fsync and synchronous_commit.')],
      [used > 0.8 * allowed, warning(check, `${connections}. Raise max_connections.`)],
      [gapS > CLOCK_GAP_S_MAX, fault(check, `Its clock and this machine's are ${gapS} s apart. Run NTP on both.`)],
    ]);
    const keys = await attempt('Secret key', async () => {
      await requireKeys(query, new SecretBox(secretKeysOf(folder)));
      return [ok('Secret key', 'opens every stored secret')];
    });
    return [...server, ...keys];
  });
}

export function checkBroker(url: string): Promise<Finding[]> {
  const check = 'NATS';
  return withBroker(url, async (nats) => {
    const { version = '', max_payload = 0 } = nats.info ?? {};
    const isOld = version.localeCompare(NATS_VERSION_MIN, 'en', { numeric: true }) < 0;
    const noJetStream = await jetstreamManager(nats).then(() => '', messageOf);
    const running = await servicesOn(nats);
    const absent = SERVICE_NAMES.filter((name) => !running.includes(name));
    // prettier-ignore
    return [
      ...verdict(check, `version ${version}, with JetStream`, [
        [isOld, fault(check, `Version ${version} is too old. Use ${NATS_VERSION_MIN} or later.`)],
        [max_payload < MIB, fault(check, `max_payload is ${max_payload}. Set it to 1MB or more.`)],
        [noJetStream !== '', fault(check, `JetStream does not answer (${noJetStream}). Enable it for this account.`)],
      ]),
      ...verdict('Services', 'all are running', [
        [absent.length > 0, fault('Services', `Not running: ${absent.join(', ')}. Start each, or see its log for why it ends.`)],
      ]),
    ];
  });
}
