import type { FastifyInstance } from 'fastify';
import { CHAT_CALLBACK_PREFIX, name, noticesRaised, Refusal } from '@countersign/contracts';
import { addJobs, consume, repeat, transact, type Service } from '@countersign/messaging';
import { routeCallbacks } from '../callbacks.ts';
import { serveBindings } from './bindings.ts';
import { serveBots } from './bots-api.ts';
import type { Runtime } from './runtime.ts';
import { BOTS_CHANGED, enabledBots, findBot, isFirstSight, newsJob } from './store.ts';

export { chatMigrations } from './store.ts';

const CALLBACK_BYTES_MAX = 500_000;
/** Only for a replica that was cut off from the broker while a bot was saved. */
const REREAD_MS = 60_000;

/** The code that talks to platforms is loaded, and its workers are started, only once there is a bot. */
export async function startChat<Tables>(app: FastifyInstance, service: Service<Tables>): Promise<void> {
  let starting: Promise<Runtime> | undefined;
  const runtime = (): Promise<Runtime> =>
    (starting ??= import('./runtime.ts').then(({ startRuntime }) => startRuntime(service)));

  async function readBots(): Promise<number> {
    const bots = await enabledBots(service.sql);
    if (bots.length > 0 || starting) await (await runtime()).connect(bots);
    return REREAD_MS;
  }

  serveBots(service);
  serveBindings(service);
  queueNotices(service);
  routeCallbacks(app, CHAT_CALLBACK_PREFIX, CALLBACK_BYTES_MAX, async (id, callback) => {
    const row = name.safeParse(id).success ? await findBot(service.sql, id) : undefined;
    const answer = row?.enabled ? await (await runtime()).receive(row, callback) : undefined;
    if (answer !== undefined) return answer;
    throw new Refusal(404, 'chat_bot_not_found', 'No enabled bot takes callbacks here. Save the bot first.');
  });
  // Before the port opens, since a platform waits only seconds for its answer.
  await readBots();
  const { wake } = repeat(service, 'chat bots', readBots);
  service.nats.subscribe(BOTS_CHANGED, { callback: wake });
}

function queueNotices<Tables>(service: Service<Tables>): void {
  consume(service, noticesRaised, async (notices) => {
    const bots = await enabledBots(service.sql);
    if (bots.length === 0) return;
    await transact(service, async (unit) => {
      for (const { id: bot } of bots) {
        for (const { id, task_code, traceparent, kind, cause, recipient, owner_id, status } of notices) {
          if (!(await isFirstSight(unit.db, bot, `notice ${id}`))) continue;
          const notice = { kind, cause, recipient, owner_id, status };
          const payload = { bot, at: Date.now(), task_code, seqs: [], notice, traceparent };
          await addJobs(unit, newsJob, [{ key: `${bot} notice ${id}`, lane: bot, payload }]);
        }
      }
    });
  });
}
