import { sql } from 'kysely';
import type { ChannelStore, CurrentChannel } from '@countersign/channels';
import { transact, type Service } from '@countersign/messaging';
import { matches } from './owed.ts';
import { channelsOf, sendOn } from './route-sending.ts';
import { raiseAlerts, resolveAlerts } from './store.ts';
import type { RouteRow } from './tables.ts';
import { alertPost } from './wording.ts';

const RETRY_MS = 30_000;
const ALERT = {
  cause: 'service_silent:postgresql',
  kind: 'service_silent',
  summary: 'PostgreSQL is not answering. No ticket or post can move until it is back. Check its log and its disk.',
  count: 1,
} as const;

/** What was last read from the database. */
export interface LastKnown {
  readonly routes: readonly RouteRow[];
  readonly channels: readonly CurrentChannel[];
  readonly silentAfterMs: number;
}

/** Alerts live in the database, so its own outage is told from memory, and recorded once it is over. */
export class DatabaseOutage<Tables> {
  readonly #service: Service<Tables>;
  readonly #store: ChannelStore;
  #known: LastKnown | undefined;
  #since: number | undefined;
  /** For each route that has been tried, when to do so again. */
  readonly #nextAt = new Map<string, number>();

  constructor(service: Service<Tables>, store: ChannelStore) {
    this.#service = service;
    this.#store = store;
  }

  async noteAway(): Promise<void> {
    this.#since ??= Date.now();
    if (!this.#known || Date.now() - this.#since < this.#known.silentAfterMs) return;
    const { routes, channels } = this.#known;
    const due = routes.filter(
      ({ id, settings }) =>
        matches(settings, { ...ALERT, channel: null, schedules: [] }) && (this.#nextAt.get(id) ?? 0) <= Date.now(),
    );
    await Promise.all(due.map((route) => this.#tell(route, channels)));
  }

  async notePresent(known: LastKnown): Promise<void> {
    if (this.#nextAt.size > 0) {
      await transact(this.#service, async (unit) => {
        await raiseAlerts(unit, [ALERT]);
        await sql`update alerts.alert set fired_at = ${new Date(this.#since ?? Date.now())}
          where cause = ${ALERT.cause} and resolved_at is null`.execute(unit.db);
        await resolveAlerts(unit, sql`cause = ${ALERT.cause}`);
      });
    }
    this.#nextAt.clear();
    [this.#known, this.#since] = [known, undefined];
  }

  async #tell({ id, settings }: RouteRow, known: readonly CurrentChannel[]): Promise<void> {
    const post = alertPost([{ about: 'fired', alert: ALERT }], settings.language);
    this.#nextAt.set(id, Date.now() + RETRY_MS);
    for (const name of channelsOf(settings)) {
      const channel = known.find((candidate) => candidate.id === name);
      const failure = await sendOn(this.#store, name, channel, post);
      if (!failure) return void this.#nextAt.set(id, Date.now() + settings.remind_s * 1000);
      this.#service.log.error({ route: id, cause: failure.text }, 'Could not tell of the outage of the database');
    }
  }
}
