// Compares what clients were told, the ledger's tables, the published events and what the platforms hold.
// It uses none of the product's code.
import { keyOf, type Clients } from './clients.ts';
import type { Cluster } from './cluster.ts';
import type { EventStream } from './event-stream.ts';
import { CLOCK_TICK_S, type Posts } from './posts.ts';
import type { Tickets } from './tickets.ts';

/** Everything that a chaos run leaves to be compared. */
export interface Scene {
  readonly cluster: Cluster;
  readonly clients: Clients;
  readonly tickets: Tickets;
  readonly posts: Posts;
  readonly stream: EventStream;
}

type Report = (promise: string, example: string) => void;
/** Each ticket's events. */
type Ledger = Map<string, any[]>;
/** Each run's last event. */
type Runs = Map<string, any>;

/** For each broken promise, the cases that break it. */
export type Violations = Map<string, string[]>;

/** Adds what it finds to `violations`. Of a run that has not settled, it asks only what must hold at every moment. */
export async function check(scene: Scene, isSettled: boolean, violations: Violations): Promise<void> {
  const report: Report = (promise, example) => append(violations, promise, example);
  const reportIfSettled: Report = isSettled ? report : () => {};
  // Copied before the ledger is read, since work may still be going on.
  const [told, published] = [[...scene.clients.told], [...scene.clients.published]];
  const ledger: Ledger = new Map();
  const rows = await scene.cluster.sql(`
    select task_code, seq, receipt_id, to_status, hash, task_event.created_at, task.status,
      facts ->> 'reason_code' as reason_code, facts -> 'may_be_live' as may_be_live
    from ledger.task join ledger.task_event on task_id = task.id order by task.id, seq`);
  for (const row of rows) append(ledger, row.task_code, row);
  const runs: Runs = new Map(rows.filter((row) => row.task_code.startsWith('run:')).map((row) => [row.task_code, row]));

  checkLedger(ledger, scene, report);
  checkAnswers(ledger, told, report);
  checkFeed(ledger, published, report, reportIfSettled);
  checkOrder(ledger, scene, report);
  checkPosts(runs, scene, report, reportIfSettled);
  await checkDeadLetters(scene, report);
  if (!isSettled) return listUnfinished(runs, report);
  checkStories(ledger, told, scene, report);
  await checkBooks(runs, scene, report);
  await checkSilence(runs, scene, report);
}

function append<Item>(lists: Map<string, Item[]>, key: string, item: Item) {
  if (!lists.has(key)) lists.set(key, []);
  lists.get(key)!.push(item);
}

function checkLedger(ledger: Ledger, { tickets }: Scene, report: Report) {
  for (const [code, events] of ledger) {
    if (events.some(({ seq }, index) => seq !== index + 1) || events.at(-1).to_status !== events[0].status)
      report('a ticket agrees with its events', code);
    const receipts = events.map(({ receipt_id }) => receipt_id);
    if (tickets.stories.has(code) && new Set(receipts).size < receipts.length)
      report('nothing is applied twice', `${code}: ${receipts.join()}`);
  }
}

function checkAnswers(ledger: Ledger, told: any[], report: Report) {
  const grants = new Map<string, number>();
  for (const answer of told) {
    const { task_code, receipt_id = null, outcome, seq, error } = answer;
    const event = ledger.get(task_code)?.find((stored) => stored.receipt_id === receipt_id);
    if (outcome === 'refused') {
      if (receipt_id !== 'early' || event)
        report('a good command is applied, and a repeat answered as one', `${keyOf(answer)}: ${error.code}`);
    } else if (!event || (outcome !== 'exists' && event.seq !== seq))
      report('nothing acknowledged is lost', keyOf(answer));
    if (outcome === 'applied' && (grants.get(keyOf(answer)) ?? seq) !== seq)
      report('nothing is applied twice', keyOf(answer));
    if (outcome === 'applied') grants.set(keyOf(answer), seq);
  }
}

/** Each ticket holds the commands that were answered, in their order, and no others. */
function checkStories(ledger: Ledger, told: any[], { tickets }: Scene, report: Report) {
  const answered = new Set(told.map(keyOf));
  for (const [code, story] of tickets.stories) {
    const expected = story
      .filter((command) => command.receipt_id !== 'early' && answered.has(keyOf(command)))
      .map(({ receipt_id }) => receipt_id ?? null);
    const stored = [...new Set(ledger.get(code)?.map(({ receipt_id }) => receipt_id))];
    if (stored.join() !== expected.join()) report('nothing acknowledged is lost', `${code}: ${stored.join()}`);
  }
}

function checkFeed(ledger: Ledger, published: any[], report: Report, reportIfSettled: Report) {
  const heard = new Set<string>();
  for (const { id, task_code, seq, to_status } of published) {
    const stored = ledger.get(task_code)?.[seq - 1];
    if (stored?.hash !== id || stored.to_status !== to_status)
      report('only committed events are published', `${task_code} ${seq}`);
    heard.add(id);
  }
  for (const event of [...ledger.values()].flat()) {
    if (!heard.has(event.hash)) reportIfSettled('every event is published', `${event.task_code} ${event.seq}`);
  }
}

/** An event must come after the one before it, unless that one may have gone into a wiped store. Repeats are allowed. */
function checkOrder(ledger: Ledger, { stream }: Scene, report: Report) {
  const seen = new Set<string>();
  for (const { task_code, seq, blindUntil } of stream.events) {
    const previous = ledger.get(task_code)?.[seq - 2];
    if (previous && !seen.has(`${task_code} ${seq - 1}`) && previous.created_at.getTime() > blindUntil)
      report('events are first published in order', `${task_code} ${seq}`);
    seen.add(`${task_code} ${seq}`);
  }
}

function checkPosts(runs: Runs, { posts }: Scene, report: Report, reportIfSettled: Report) {
  const copies = new Map<string, number>();
  for (const [channel, { simulator }] of posts.sites) {
    for (const { title, text } of simulator.posts) {
      // A robot's message has its title in the text.
      const code = `run:${title || /\w+:[\w-]+/.exec(text)?.[0]}:${channel}`;
      copies.set(code, (copies.get(code) ?? 0) + 1);
    }
  }
  for (const [code, count] of copies) {
    if (count > 1) report('nothing is posted twice', code);
    const last = runs.get(code);
    if (last?.status !== 'accepted' && !last?.may_be_live)
      reportIfSettled('a live post is never called unsent', `${code} is ${last?.status}`);
  }
  for (const [code, { status }] of runs)
    if (status === 'accepted' && !copies.has(code)) report('nothing is SUCCESS without proof', code);
  for (const code of posts.promised) if (!runs.has(code)) reportIfSettled('nothing acknowledged is lost', code);
}

async function checkBooks(runs: Runs, { cluster, clients }: Scene, report: Report) {
  const stats = await clients.admin('GET', '/v1/stats?since=2000-01-01T00:00:00Z');
  const accepted = [...runs.values()].filter(({ status }) => status === 'accepted').length;
  const balances =
    stats.due === runs.size && stats.success === accepted && stats.due === stats.success + stats.failed + stats.skipped;
  if (!balances) report('the books balance', `${JSON.stringify(stats)} for ${runs.size} runs`);

  const ticks = await cluster.sql(`
    select due_at, extract(epoch from due_at - lag(due_at) over (order by due_at))::float as gap_s
    from ledger.task where task_code like 'run:clock:%'`);
  for (const { due_at, gap_s } of ticks)
    if (gap_s !== null && gap_s !== CLOCK_TICK_S) report('every slot is accounted for', due_at.toISOString());
}

async function checkSilence(runs: Runs, { cluster: { sql } }: Scene, report: Report) {
  const alerted = new Set((await sql('select distinct channel from alerts.alert')).map(({ channel }) => channel));
  for (const [code, { status, reason_code }] of runs) {
    if (status === 'accepted') continue;
    if (!reason_code) report('nothing fails silently', `${code} is ${status}, with no reason`);
    if (!alerted.has(code.split(':').at(-1))) report('nothing fails silently', `${code} has no alert`);
  }
}

/** Oldest first: those are the ones that are stuck. */
function listUnfinished(runs: Runs, report: Report) {
  const unfinished = [...runs.values()].filter(({ status }) =>
    ['dispatched', 'in_progress', 'submitted'].includes(status),
  );
  for (const { task_code, status, created_at } of unfinished.sort((a, b) => a.created_at - b.created_at))
    report('every run comes to an end', `${task_code} is ${status} since ${created_at.toISOString()}`);
}

async function checkDeadLetters({ cluster: { sql } }: Scene, report: Report) {
  for (const { schemaname } of await sql(`select schemaname from pg_tables where tablename = 'dead_letter'`)) {
    for (const { origin, cause } of await sql(`select origin, cause from ${schemaname}.dead_letter`))
      report('an outage makes no dead letter', `${origin}: ${cause}`);
  }
}
