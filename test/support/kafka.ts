import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findProgram } from '@countersign/cli/stack';
import { until } from './until.ts';

export type KafkaMock = Awaited<ReturnType<typeof startKafkaMock>>;

/** librdkafka's mock cluster, inside a kcat. Other kcats are the outside programs that write and read its topics. */
export async function startKafkaMock() {
  const { bin, env: libraries } = await findProgram('kcat', console.log);
  const [program, env] = [join(bin, 'kcat'), { ...process.env, ...libraries, PATH: `${bin}:${process.env.PATH}` }];
  // The mock replaces the address given, and lives for as long as the input stays open.
  const host = spawn(program, ['-b', '127.0.0.1:1', '-X', 'test.mock.num.brokers=1', '-P', '-t', 'keepalive'], { env });
  let said = '';
  host.stderr.on('data', (text) => (said += text));
  const address = await until(() => /replaced with (\S+:\d+)/.exec(said)?.[1]);

  async function kcat(args: string[], input = '') {
    const running = promisify(execFile)(program, ['-b', address, ...args], { env, maxBuffer: 2 ** 26 });
    running.child.stdin!.end(input);
    return (await running).stdout;
  }

  return {
    address,
    env,
    /** One record for each value, all under one key. */
    write: (topic: string, key: string, values: unknown[], more: string[] = []) =>
      kcat(
        ['-P', '-t', topic, '-k', key, ...more],
        values.map((value) => `${typeof value === 'string' ? value : JSON.stringify(value)}\n`).join(''),
      ),
    /** Every record so far. */
    async read(topic: string) {
      const lines = (await kcat(['-C', '-t', topic, '-e', '-J', '-X', 'fetch.wait.max.ms=10']))
        .split('\n')
        .filter(Boolean);
      return lines.map((line) => JSON.parse(line)).map((record) => ({ ...record, value: JSON.parse(record.payload) }));
    },
    async stop() {
      host.kill('SIGKILL');
      await once(host, 'exit');
    },
  };
}
