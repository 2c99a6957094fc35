import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { System } from '../support/system.ts';
import { startReceiver, TEXT, type Entrant } from './arena.ts';
import { timed } from './usage.ts';

const SAVED_AT_ONCE = 64;
/** For the confirmer to copy the new schedules, which is part of saving them and not of delivering. */
const SETTLE_MS = 1500;

/** Each delivery is a one-off schedule of its own, through all five services. The clock starts when they are due. */
export async function deliveries(system: System): Promise<Entrant> {
  const { admin } = system;
  const receiver = await startReceiver();
  const config = { url: `${receiver.url}/hook`, status_url: `${receiver.url}/status/{key}` };
  await admin.ok('PUT', '/v1/channels/site', { kind: 'webhook', config });
  let saved = 0;
  let msPerSave = 4;

  /** Saves schedules that come due `gapMs` apart, starting soon after the last is saved. Gives the first due time. */
  async function schedule(count: number, gapMs: number): Promise<number> {
    const [first, startedAt] = [saved, Date.now()];
    const firstDue = Math.ceil(startedAt + count * msPerSave * 1.5 + 2 * SETTLE_MS);
    async function save() {
      while (saved < first + count) {
        const at = new Date(firstDue + (saved - first) * gapMs).toISOString();
        const body = {
          at,
          timezone: 'Asia/Shanghai',
          title: '早报 {{ date }}',
          template: `{{ schedule }} ${TEXT}`,
          channels: ['site'],
        };
        await admin.ok('PUT', `/v1/schedules/s${saved++}`, body);
      }
    }
    await Promise.all(Array.from({ length: SAVED_AT_ONCE }, save));
    msPerSave = (Date.now() - startedAt) / count;
    assert.ok(
      Date.now() < firstDue,
      'Saving the schedules outlasted their due time. Run it again on a quieter machine.',
    );
    return firstDue;
  }

  async function allConfirmed() {
    while ((await receiver.tally()).lookUps < saved) await sleep(10);
    while ((await system.sql(`select from ledger.task where owner_id = 'confirmer' limit 1`)).length > 0)
      await sleep(5);
  }

  async function check() {
    const [{ success_by_proof }, { posts, distinct }] = await Promise.all([
      admin.get('/v1/stats?channel=site'),
      receiver.tally(),
    ]);
    assert.deepEqual([success_by_proof.read_back, posts, distinct], [saved, saved, saved]);
  }

  return {
    async throughput(count) {
      const due = await schedule(count, 0);
      await sleep(due - Date.now() - 20);
      const timing = await timed(allConfirmed);
      const ms = Date.now() - due;
      await check();
      return { ...timing, ms: Math.min(ms, timing.ms) };
    },
    async latencies(count, perSecond) {
      const firstDue = await schedule(count, 1000 / perSecond);
      const dueAt = new Map<string, number>();
      const latencies: number[] = [];
      // From the due time until a subscriber holds the accept event.
      const feed = system.nats.subscribe('countersign.events.task', {
        callback(_error, message) {
          for (const { subject, data } of message.json<any[]>()) {
            if (data.seq === 1) dueAt.set(subject, Date.parse(data.changes.due_at));
            if (data.action === 'accept' && dueAt.has(subject)) latencies.push(Date.now() - dueAt.get(subject)!);
          }
        },
      });
      await sleep(firstDue - Date.now());
      while (latencies.length < count) await sleep(100);
      feed.unsubscribe();
      await check();
      return latencies;
    },
    stop: () => (receiver.stop(), system.stop()),
  };
}
