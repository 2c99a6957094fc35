// Compares what clients were told, the ledger's tables, the published events and what the platforms hold.
// It uses none of the product's code.
import { keyOf, type Clients } from './clients.ts';
import type { Cluster } from './cluster.ts';
import type { Workload } from './workload.ts';

type Report = (promise: string, example: string) => void;
type Ledger = Map<string, any[]>;

/** For each broken promise, the cases that break it. */
export async function check(cluster: Cluster, clients: Clients, workload: Workload): Promise<Map<string, string[]>> {
  const violations = new Map<string, string[]>();
  const report: Report = (promise, example) => {
    if (!violations.get(promise)?.push(example)) violations.set(promise, [example]);
  };
  const ledger: Ledger = new Map();
  const rows = await cluster.sql(`
    select task_code, seq, receipt_id, to_status, hash, task.status, facts ->> 'reason_code' as reason_code, facts -> 'may_be_live' as may_be_live
    from ledger.task join ledger.task_event on task_id = task.id order by task.id, seq`);
  for (const row of rows) if (!ledger.get(row.task_code)?.push(row)) ledger.set(row.task_code, [row]);

  for (const [code, events] of ledger) {
    if (events.some(({ seq }, index) => seq !== index + 1) || events.at(-1).to_status !== events[0].status)
      report('a ticket agrees with its events', code);
  }
  checkAnswers(ledger, clients, workload, report);
  checkFeed(ledger, clients, report);
  const runs = new Map(
    [...ledger].filter(([code]) => code.startsWith('run:')).map(([code, events]) => [code, events.at(-1)]),
  );
  checkPosts(runs, workload, report);
  await checkBooks(runs, cluster, workload, report);
  return violations;
}

function checkAnswers(ledger: Ledger, { told }: Clients, { stories }: Workload, report: Report) {
  const firsts = new Set<string>();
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
    firsts.add(keyOf(answer));
  }
  for (const [code, story] of stories) {
    const expected = story
      .filter((command) => command.receipt_id !== 'early' && firsts.has(keyOf(command)))
      .map(({ receipt_id }) => receipt_id ?? null);
    const stored = (ledger.get(code) ?? []).map(({ receipt_id }) => receipt_id);
    if (new Set(stored).size < stored.length) report('nothing is applied twice', `${code}: ${stored.join()}`);
    else if (stored.join() !== expected.join()) report('nothing acknowledged is lost', `${code}: ${stored.join()}`);
  }
}

function checkFeed(ledger: Ledger, { published }: Clients, report: Report) {
  const heard = new Set<string>();
  for (const { id, task_code, seq, to_status } of published) {
    const stored = ledger.get(task_code)?.[seq - 1];
    if (stored?.hash !== id || stored.to_status !== to_status)
      report('only committed events are published', `${task_code} ${seq}`);
    heard.add(id);
  }
  for (const event of [...ledger.values()].flat()) {
    if (!heard.has(event.hash)) report('every event is published', `${event.task_code} ${event.seq}`);
  }
}

function checkPosts(runs: Map<string, any>, { sites, promisedRuns }: Workload, report: Report) {
  const copies = new Map<string, number>();
  for (const [channel, { posts }] of sites) {
    for (const { title } of posts)
      copies.set(`run:${title}:${channel}`, (copies.get(`run:${title}:${channel}`) ?? 0) + 1);
  }
  for (const [code, count] of copies) {
    if (count > 1) report('nothing is posted twice', code);
    const last = runs.get(code);
    if (last?.status !== 'accepted' && !last?.may_be_live)
      report('a live post is never called unsent', `${code} is ${last?.status}`);
  }
  for (const [code, { status, reason_code }] of runs) {
    if (status === 'accepted' && !copies.has(code)) report('nothing is SUCCESS without proof', code);
    if (status !== 'accepted' && !reason_code) report('nothing fails silently', `${code} is ${status}, with no reason`);
  }
  for (const code of promisedRuns) if (!runs.has(code)) report('nothing acknowledged is lost', code);
}

async function checkBooks(runs: Map<string, any>, { sql }: Cluster, { admin }: Workload, report: Report) {
  const stats = await admin('GET', '/v1/stats?since=2000-01-01T00:00:00Z');
  const accepted = [...runs.values()].filter(({ status }) => status === 'accepted').length;
  const balances =
    stats.due === runs.size && stats.success === accepted && stats.due === stats.success + stats.failed + stats.skipped;
  if (!balances) report('the books balance', `${JSON.stringify(stats)} for ${runs.size} runs`);

  const ticks = (await sql(`select due_at from ledger.task where task_code like 'run:clock:%' order by 1`)).map(
    ({ due_at }) => due_at.getTime(),
  );
  for (const [index, at] of ticks.entries())
    if (index > 0 && at - ticks[index - 1] !== 2000) report('every slot is accounted for', new Date(at).toISOString());

  const alerted = new Set((await admin('GET', '/v1/alerts?limit=1000')).items.map(({ channel }) => channel));
  for (const [code, { status }] of runs)
    if (status !== 'accepted' && !alerted.has(code.split(':').at(-1)))
      report('nothing fails silently', `${code} has no alert`);

  for (const { schemaname } of await sql(`select schemaname from pg_tables where tablename = 'dead_letter'`)) {
    for (const { origin, cause } of await sql(`select origin, cause from ${schemaname}.dead_letter`)) {
      report('an outage makes no dead letter', `${origin}: ${cause}`);
    }
  }
}
