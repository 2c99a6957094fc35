import { accessSync, constants } from 'node:fs';
import { z } from 'zod';

export interface Setting {
  readonly shape: z.ZodType;
  /** Completes "NAME must be …". It never quotes the value, which may be a secret. */
  readonly mustBe: string;
  /** `NAME_FILE` may name a file that holds the value. */
  readonly fromFile?: true;
}

const text: Setting = { shape: z.string(), mustBe: 'text' };
const matching = (pattern: RegExp, mustBe: string): Setting => ({ shape: z.string().regex(pattern), mustBe });
const passing = (test: (value: string) => boolean, mustBe: string): Setting => ({
  shape: z.string().refine(test),
  mustBe,
});
const oneOf = (...words: string[]): Setting => ({ shape: z.enum(words), mustBe: `one of: ${words.join(', ')}` });
const wholeNumber = (least: number, most: number): Setting =>
  passing((value) => /^\d+$/.test(value) && +value >= least && +value <= most, `a number from ${least} to ${most}`);
const secret = (setting: Setting): Setting => ({ ...setting, fromFile: true });

const isAddress = (value: string, scheme: RegExp): boolean => scheme.test(value) && URL.canParse(value);
const webAddress = passing(
  (value) => isAddress(value, /^https?:\/\//i),
  'a whole address, such as https://countersign.example.com',
);
const port = wholeNumber(0, 65_535);
const host = matching(/^([\w.-]+|[\da-f]*:[\da-f]*:[\da-f:.]*)$/i, 'a host name or an IP address, with no port');
const file = passing(isReadable, 'the path of a file that this account can read');

function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Every variable that Countersign reads, in the order of docs/reference/configuration.md. A rule that needs a service's
 * own code, such as whether a cron is valid, is checked as that service starts.
 */
export const SETTINGS: Readonly<Record<string, Setting>> = {
  DATABASE_URL: secret(
    passing(
      (value) => isAddress(value, /^postgres(ql)?:\/\//),
      'an address such as postgres://user:password@host/countersign',
    ),
  ),
  NATS_URL: secret(
    passing(
      (value) => value.split(',').every((url) => isAddress(url.trim(), /^(nats|tls):\/\//)),
      'an address such as nats://user:password@host:4222, or several with commas',
    ),
  ),
  COUNTERSIGN_SECRET_KEY: passing(
    (value) => value.split(/[\s,]+/).every((key) => Buffer.from(key, 'base64').length === 32),
    '32 bytes in base64, as from `openssl rand -base64 32`, or several such keys with commas',
  ),
  COUNTERSIGN_SECRET_KEY_FILE: file,
  COUNTERSIGN_STREAM_REPLICAS: wholeNumber(1, 5),
  COUNTERSIGN_LOG_LEVEL: oneOf('trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'),
  COUNTERSIGN_HEALTH_PORT: port,
  COUNTERSIGN_HEALTH_HOST: host,

  COUNTERSIGN_HOST: host,
  COUNTERSIGN_PORT: port,
  COUNTERSIGN_PUBLIC_URL: webAddress,
  COUNTERSIGN_TRACE_URL: matching(/^https?:\/\/.*\{trace_id\}/i, 'a web address with {trace_id} in it'),
  COUNTERSIGN_ADMIN_TOKEN: secret(matching(/^.{20,}$/, 'at least 20 characters, as from `openssl rand -hex 24`')),
  COUNTERSIGN_PARK_S: passing((value) => +value >= 0 && +value <= 86_400, 'a number of seconds from 0 to 86400'),
  COUNTERSIGN_PATROL_CRON: text,
  COUNTERSIGN_PATROL_TIMEZONE: text,
  COUNTERSIGN_FETCH_ALLOWED_HOSTS: text,
  COUNTERSIGN_RESTORED_AT: passing((value) => !Number.isNaN(Date.parse(value)), 'a time in ISO 8601, with a zone'),
  // Read at each use, so it may appear after the start.
  COUNTERSIGN_MCP_SERVERS: text,
  COUNTERSIGN_HEARTBEAT_URL: secret(webAddress),

  KAFKA_BROKERS: matching(/^[\w.-]+:\d+(\s*,\s*[\w.-]+:\d+)*$/, 'addresses such as kafka-1:9092, with commas'),
  KAFKA_GROUP_ID: text,
  KAFKA_USERNAME: text,
  KAFKA_PASSWORD: secret(text),
  KAFKA_SASL_MECHANISM: matching(/^(plain|scram-sha-(256|512))$/i, 'one of: plain, scram-sha-256, scram-sha-512'),
  KAFKA_TLS: matching(/^(true|false)$/i, 'true or false'),
  KAFKA_TLS_CA_FILE: file,
  KAFKA_TLS_CERT_FILE: file,
  KAFKA_TLS_KEY_FILE: file,
};

/** Read by other commands, or set by `work` for the command that it runs. A server passes over them. */
export const COMMAND_VARIABLES: readonly string[] = [
  'COUNTERSIGN_URL',
  'COUNTERSIGN_TOKEN',
  'COUNTERSIGN_ACCESS_FILE',
  'COUNTERSIGN_CACHE_DIR',
  'COUNTERSIGN_CHANNEL_TOKEN',
  'COUNTERSIGN_TASK_CODE',
  'COUNTERSIGN_TASK_FILE',
  'COUNTERSIGN_EVIDENCE_DIR',
  'COUNTERSIGN_OUTPUT_DIR',
];
