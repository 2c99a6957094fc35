import { sql } from 'kysely';
import { pause, raiseAlert, resolveAlert, transact, type Service } from '@countersign/messaging';
import { messageOf } from '@countersign/telemetry';
import type { Bot } from './bot.ts';
import type { Listener } from './platform.ts';
import { alertCause } from './store.ts';

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 60_000;
/** With the waits above, about half a minute of failing. */
const TRIES_BEFORE_ALERT = 6;
/** A connection that ends sooner counts as a failed try. */
const STEADY_MS = 10_000;

/** Every replica connects for itself; the platform gives each event to one of the connections. */
export function keepConnections<Tables>(
  service: Service<Tables>,
  listenerOf: (bot: Bot) => Listener,
): (bots: readonly Bot[]) => void {
  const { log, stopping } = service;
  const held = new Map<number, { end: AbortController; ended: Promise<void> }>();

  function record({ id, version }: Bot, failure: string | null, alerts = false): Promise<void> {
    return transact(service, async (unit) => {
      const { numAffectedRows } = await sql`
        update chat_bot set connection_failure = ${failure}
        where version = ${version} and coalesce(connection_failure, ${failure}) is not null`.execute(unit.db);
      if (!numAffectedRows) return;
      const summary = `The chat bot "${id}" cannot connect, so it hears nothing. ${failure}`;
      if (failure === null) resolveAlert(unit, alertCause(id));
      else if (alerts) raiseAlert(unit, { cause: alertCause(id), kind: 'feed_broken', summary });
    }).catch((err: unknown) => log.warn({ err, bot: id }, "Could not record the state of a chat bot's connection"));
  }

  async function hold(bot: Bot, signal: AbortSignal): Promise<void> {
    const dropped = (err: unknown): void => log.error({ err, bot: bot.id }, 'A chat event could not be handled');
    for (let failures = 0; !signal.aborted; failures++) {
      let openedAt = Infinity;
      const opened = (): void => {
        openedAt = Date.now();
        void record(bot, null);
      };
      try {
        await bot.platform.connect?.({ signal, opened, dropped }, listenerOf(bot));
      } catch (err) {
        log.warn({ err, bot: bot.id }, "A chat bot's connection failed and will be made again");
        await record(bot, messageOf(err), openedAt === Infinity && failures + 1 >= TRIES_BEFORE_ALERT);
      }
      if (Date.now() - openedAt > STEADY_MS) failures = 0;
      await pause(Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS), signal);
    }
  }

  service.onStop(async () => {
    for (const { end } of held.values()) end.abort();
    await Promise.all(Array.from(held.values(), ({ ended }) => ended));
  });

  return (bots) => {
    for (const [version, { end }] of held) {
      if (bots.some((bot) => bot.version === version)) continue;
      end.abort();
      held.delete(version);
    }
    for (const bot of bots) {
      if (!bot.platform.connect || held.has(bot.version) || stopping.aborted) continue;
      const end = new AbortController();
      held.set(bot.version, { end, ended: hold(bot, end.signal) });
    }
  };
}
