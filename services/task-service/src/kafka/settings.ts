import { readFileSync } from 'node:fs';
import type { KafkaConfig, SASLOptions } from 'kafkajs';
import { SetupError } from '@countersign/database';
import { messageOf } from '@countersign/telemetry';

const MECHANISMS = ['plain', 'scram-sha-256', 'scram-sha-512'];

export type KafkaSettings = Pick<KafkaConfig, 'brokers' | 'ssl' | 'sasl'> & { readonly groupId: string };

/** Undefined unless `KAFKA_BROKERS` is set. */
export function kafkaSettings(env: NodeJS.ProcessEnv): KafkaSettings | undefined {
  if (!env.KAFKA_BROKERS) return undefined;
  const brokers = env.KAFKA_BROKERS.split(',').map((broker) => broker.trim());
  if (!brokers.every((broker) => /^[\w.-]+:\d+$/.test(broker)))
    throw new SetupError('KAFKA_BROKERS must be addresses such as kafka-1:9092, separated by commas.');
  return { brokers, ssl: tlsOf(env), sasl: loginOf(env), groupId: env.KAFKA_GROUP_ID || 'countersign' };
}

function tlsOf(env: NodeJS.ProcessEnv): KafkaConfig['ssl'] {
  const [ca, cert, key] = ['KAFKA_TLS_CA_FILE', 'KAFKA_TLS_CERT_FILE', 'KAFKA_TLS_KEY_FILE'].map((variable) => {
    const file = env[variable];
    try {
      return file ? readFileSync(file) : undefined;
    } catch (cause) {
      throw new SetupError(`Cannot read the file that ${variable} names: ${messageOf(cause)}`, { cause });
    }
  });
  // A password crosses the network in the clear only when someone has said so.
  const wanted = env.KAFKA_TLS?.toLowerCase() || String(Boolean(ca ?? cert ?? env.KAFKA_USERNAME));
  if (wanted !== 'true' && wanted !== 'false') throw new SetupError('KAFKA_TLS must be true or false.');
  return wanted === 'true' && { ca, cert, key };
}

function loginOf(env: NodeJS.ProcessEnv): SASLOptions | undefined {
  const { KAFKA_USERNAME: username, KAFKA_PASSWORD: password, KAFKA_SASL_MECHANISM } = env;
  if (!username && !password && !KAFKA_SASL_MECHANISM) return undefined;
  const mechanism = KAFKA_SASL_MECHANISM?.toLowerCase() || 'plain';
  if (!username || !password) throw new SetupError('A Kafka login needs both KAFKA_USERNAME and KAFKA_PASSWORD.');
  if (!MECHANISMS.includes(mechanism))
    throw new SetupError(`KAFKA_SASL_MECHANISM must be one of: ${MECHANISMS.join(', ')}.`);
  return { mechanism, username, password } as SASLOptions;
}
