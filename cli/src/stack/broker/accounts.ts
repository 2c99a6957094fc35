import { join } from 'node:path';
import { EVENTS_SUBJECT, INTAKE_PREFIX, RESULTS_PREFIX, resultsSubject } from '@countersign/contracts';
import { readJson, writeJson, writePrivate } from '../files.ts';

/** The file that the server's own config has to `include`. */
export const ACCOUNTS_FILE = 'accounts.conf';
const LOGINS_FILE = 'sources.json';
const SERVICES_ACCOUNT = 'COUNTERSIGN';

/** A source's `$JS.>` requests arrive at the keeper as `cs.broker.from.<source>.>`. */
export const FROM_SOURCE_PREFIX = 'cs.broker.from.';
/**
 * Pulls also arrive as `cs.broker.pull.<source>.<stream>.<consumer>` with the source's own inbox to reply to, and
 * `cs.broker.to.<source>.<inbox>` leads back there. The broker lets no client pass on the reply subject of a request.
 */
export const PULL_PREFIX = 'cs.broker.pull.';
export const TO_SOURCE_PREFIX = 'cs.broker.to.';
const PULLS = '$JS.API.CONSUMER.MSG.NEXT.>';
const accountName = (source: string): string => `SOURCE_${source}`;

export interface Login {
  readonly user: string;
  readonly password: string;
}

/** Each source's password. */
export type SourcePasswords = ReadonlyMap<string, string>;

export const sourceUser = (source: string): string => `source-${source}`;

export function readSourcePasswords(configDir: string): Map<string, string> {
  return new Map(Object.entries(readJson<Record<string, string>>(join(configDir, LOGINS_FILE)) ?? {}));
}

export function writeAccounts(configDir: string, services: Login, sources: SourcePasswords): void {
  const accounts = {
    [SERVICES_ACCOUNT]: {
      jetstream: 'enabled',
      users: [services],
      exports: [
        { service: `${INTAKE_PREFIX}*` },
        { service: `${FROM_SOURCE_PREFIX}>` },
        { stream: `${TO_SOURCE_PREFIX}>` },
        { stream: `${RESULTS_PREFIX}*` },
        { stream: EVENTS_SUBJECT },
      ],
      imports: [...sources.keys()].map((source) => ({
        stream: { account: accountName(source), subject: PULLS },
        to: `${PULL_PREFIX}${source}.>`,
      })),
    },
    ...Object.fromEntries([...sources].map(([source, password]) => [accountName(source), accountOf(source, password)])),
  };
  writeJson(join(configDir, LOGINS_FILE), Object.fromEntries(sources));
  writePrivate(join(configDir, ACCOUNTS_FILE), `accounts: ${JSON.stringify(accounts, null, 2)}\n`);
}

/**
 * An account each, because permissions within one account cover neither reply subjects nor other clients' inboxes.
 * In its own account, whatever subject a source names is its own, and only these imports lead out.
 */
function accountOf(source: string, password: string): object {
  const [intake, results] = [`${INTAKE_PREFIX}${source}`, resultsSubject(source)];
  const ours = (subject: string): object => ({ account: SERVICES_ACCOUNT, subject });
  const permissions = {
    publish: [intake, '$JS.API.>', '$JS.ACK.>'],
    subscribe: [results, EVENTS_SUBJECT, '_INBOX.>'],
  };
  return {
    users: [{ user: sourceUser(source), password, permissions }],
    exports: [{ stream: PULLS }],
    imports: [
      { service: ours(intake) },
      { service: ours(`${FROM_SOURCE_PREFIX}${source}.API.>`), to: '$JS.API.>' },
      { service: ours(`${FROM_SOURCE_PREFIX}${source}.ACK.>`), to: '$JS.ACK.>' },
      { stream: ours(`${TO_SOURCE_PREFIX}${source}._INBOX.>`), to: '_INBOX.>' },
      { stream: ours(results) },
      { stream: ours(EVENTS_SUBJECT) },
    ],
  };
}
