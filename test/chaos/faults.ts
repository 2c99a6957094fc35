import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../support/until.ts';
import type { Cluster, Member } from './cluster.ts';
import type { Link } from './link.ts';
import type { Random } from './random.ts';

/** Breaks something, waits, and mends it. What the product has to mend, it is left to mend. */
type Fault = (cluster: Cluster, random: Random) => Promise<void>;

const briefly = (random: Random) => sleep(random.between(200, 2000));
/** One time in three, long enough for leases, claims and idle transactions to run out. */
const forAWhile = (random: Random) => (random.chance(1 / 3) ? sleep(random.between(7000, 14_000)) : briefly(random));

async function kill(members: readonly Member[], whileDown: () => Promise<unknown>) {
  await Promise.all(members.map((member) => member.kill()));
  await whileDown();
  for (const member of members) member.start();
}

async function freeze(member: Member, random: Random) {
  member.signal('SIGSTOP');
  await forAWhile(random);
  member.signal('SIGCONT');
}

async function disturb(links: readonly Link[], how: 'cut' | 'held', random: Random) {
  for (const link of links) link.become(how);
  await forAWhile(random);
  for (const link of links) link.become('open');
}

export const FAULTS: Record<string, Fault> = {
  'kill a service': ({ services }, random) => kill([random.pick(services)], () => briefly(random)),
  'kill both replicas': ({ sides }, random) => {
    const index = random.between(0, sides[0]!.services.length);
    return kill(
      sides.map(({ services }) => services[index]!),
      () => briefly(random),
    );
  },
  'freeze a service': ({ services }, random) => freeze(random.pick(services), random),
  'kill a NATS node': ({ nodes }, random) => kill([random.pick(nodes)], () => briefly(random)),
  'freeze a NATS node': ({ nodes }, random) => freeze(random.pick(nodes), random),
  'wipe JetStream': (cluster) => kill(cluster.nodes, async () => cluster.wipeBrokerStore()),
  'cut the database link': ({ sides }, random) => disturb([random.pick(sides).databaseLink], 'cut', random),
  'delay the database link': ({ sides }, random) => disturb([random.pick(sides).databaseLink], 'held', random),
  'cut the broker links': ({ sides }, random) => disturb(random.pick(sides).brokerLinks, 'cut', random),
  'delay the broker links': ({ sides }, random) => disturb(random.pick(sides).brokerLinks, 'held', random),

  async 'kill PostgreSQL'({ postgres }, random) {
    await postgres.kill();
    await briefly(random);
    await postgres.start();
  },

  async 'freeze PostgreSQL'({ postgres, sql }, random) {
    const backends = await until(() => sql('select pid from pg_stat_activity'));
    const signal = (name: NodeJS.Signals) =>
      [postgres.pid!, ...backends.map(({ pid }) => pid)].forEach((pid) => signalIfAlive(pid, name));
    signal('SIGSTOP');
    await forAWhile(random);
    signal('SIGCONT');
  },

  async 'fill the disk'({ sql }, random) {
    await until(() => sql('update public.disk set is_full = true'));
    await briefly(random);
    await until(() => sql('update public.disk set is_full = false'));
  },
};

function signalIfAlive(pid: number, signal: NodeJS.Signals) {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}

/** Makes every table of the product fail its writes with PostgreSQL's `disk_full` while the switch is on. */
export async function installDiskSwitch({ sql }: Cluster) {
  await sql(`
    create table public.disk as select false as is_full;
    create function public.need_space() returns trigger language plpgsql security definer as $$
    begin
      if (select is_full from public.disk) then raise 'could not extend file: No space left on device' using errcode = 'disk_full'; end if;
      return null;
    end $$`);
  const tables = await sql(
    `select format('%I.%I', schemaname, tablename) as name from pg_tables where tableowner <> current_user`,
  );
  for (const { name } of tables) {
    await sql(
      `create trigger need_space after insert or update on ${name} for each statement execute function public.need_space()`,
    );
  }
}
