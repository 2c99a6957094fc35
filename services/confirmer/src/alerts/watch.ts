import { sql } from 'kysely';
import {
  channelsOf,
  DatabaseOutage,
  passMs,
  raiseAlerts,
  readRules,
  resolveAlerts,
  type RouteRow,
} from '@countersign/alerts';
import type { CurrentChannel, ChannelStore } from '@countersign/channels';
import { Refusal, SERVICE_NAMES, vitalsOf, type AlertRules } from '@countersign/contracts';
import { isDatabaseOutage } from '@countersign/database';
import { call, repeatAsLeader, transact, unlessAway } from '@countersign/messaging';
import { recentRuns } from '../books/stats.ts';
import type { Confirmer } from '../tables.ts';
import { BROKER_SILENT, missingChannelCondition, overdueCondition, Patience } from './conditions.ts';
import { rateConditions, serviceConditions, type Condition } from './conditions.ts';
import { sendDigests } from './digest.ts';
import { heartbeat } from './heartbeat.ts';
import { sweepSetbacks } from './runs.ts';

export const RULES_CHANGED = 'alert rules changed';
const PASSES_PER_SWEEP = 3;

/** What is wrong, and, as patterns for `like`, the causes that could be judged. An alert of any other stays as it is. */
interface Look {
  readonly conditions: Condition[];
  readonly judged: string[];
}

/** Looks at every service, the rate and the routes every few seconds. It depends on no other service. */
export function watch(service: Confirmer, store: ChannelStore): void {
  const beat = heartbeat(service);
  const database = new DatabaseOutage(service, store);
  let patience = new Patience();
  let [passes, watchedEpoch] = [0, 0];

  async function pass(): Promise<number> {
    const rules = await readRules(service);
    const routes = await service.db.selectFrom('alerts.route').selectAll().execute();
    const named = routes.flatMap(({ settings }) => channelsOf(settings));
    const channels = (named.length > 0 ? await store.current(named) : []).filter((channel) => channel !== undefined);
    await database.notePresent({ routes, channels, silentAfterMs: rules.silent_after_s * 1000 });
    const looks = [await lookAtServices(service, rules), lookAtRoutes(routes, channels)];
    if (service.stopping.aborted) return 0;
    const conditions = looks.flatMap((look) => look.conditions);
    const ripe = patience.ripe(conditions, performance.now());
    await transact(service, async (unit) => {
      await raiseAlerts(unit, ripe);
      await resolveAlerts(
        unit,
        sql`cause like any(${looks.flatMap(({ judged }) => judged)})
          and cause <> all(${conditions.map(({ alert }) => alert.cause)})`,
      );
    });
    // The watch has to go on while the ledger is away, so these wait for a later pass instead of for it.
    await unlessAway(sendDigests(service, store, routes));
    if (passes++ % PASSES_PER_SWEEP === 0) await unlessAway(sweepSetbacks(service));
    await beat();
    return passMs(rules);
  }

  const { wake } = repeatAsLeader(service, 'watch', (_lease, epoch) => {
    if (epoch !== watchedEpoch) [patience, watchedEpoch] = [new Patience(), epoch];
    return pass().catch(async (error: unknown) => {
      if (!isDatabaseOutage(error)) throw error;
      // What held before this gap may not have held through it.
      patience = new Patience();
      await database.noteAway();
      throw error;
    });
  });
  service.signals.on(RULES_CHANGED, wake);
}

async function lookAtServices(service: Confirmer, rules: AlertRules): Promise<Look> {
  const [recent, ...vitals] = await Promise.all([
    unlessAway(recentRuns(service, rules)),
    ...SERVICE_NAMES.map((name) =>
      call(service, vitalsOf(name), null).catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
      }),
    ),
  ]);
  const silent = SERVICE_NAMES.filter((_name, index) => !vitals[index]);
  // The confirmer cannot reach even itself.
  if (silent.length === SERVICE_NAMES.length) {
    return { conditions: [{ alert: BROKER_SILENT, forMs: rules.silent_after_s * 1000 }], judged: [] };
  }
  const answering = SERVICE_NAMES.filter((name) => !silent.includes(name));
  return {
    conditions: [
      ...SERVICE_NAMES.flatMap((name, index) => serviceConditions(name, vitals[index] ?? undefined, rules)),
      ...rateConditions(recent?.channels ?? [], rules),
      ...(recent?.overdue ?? []).map((runs) => overdueCondition(runs, silent, rules)),
    ],
    judged: [
      'service_silent:%',
      ...answering.flatMap((name) => [`outbox_old:${name}`, `dead_letters:${name}`]),
      ...(recent ? ['rate_low', 'run_overdue:%'] : []),
    ],
  };
}

function lookAtRoutes(routes: readonly RouteRow[], channels: readonly CurrentChannel[]): Look {
  const enabled = new Set(channels.filter((channel) => channel.enabled).map(({ id }) => id));
  const conditions = routes.flatMap(({ id, settings }) =>
    channelsOf(settings)
      .filter((channel) => !enabled.has(channel))
      .map((channel) => missingChannelCondition(id, channel)),
  );
  return { conditions, judged: ['route_broken:%:%'] };
}
