import type { System } from '../support/system.ts';

export const EXECUTORS = 100;
export const POOLS = 10;
const TICKETS_PER_REQUEST = 250;
const REQUESTS_IN_FLIGHT = 4;
const SUBJECTS = ['整理周报', '核对发票', 'Review the release notes', '更新值班表', 'Rotate the certificates'];

export const codeOf = (n: number): string => `BULK-${n}`;
export const executorOf = (n: number): string => `bot-${n % EXECUTORS}`;
export const poolOf = (n: number): string => `pool-${n % POOLS}`;

const submit = { action: 'submit', evidence_ref: 'https://example.com/pr/12' };
const ACCEPTED = [{ action: 'start' }, submit, { action: 'accept' }];
/** The moves of the open tickets. Those with none wait in a pool. */
const OPEN = [[], [], [{ action: 'start' }], [{ action: 'start' }, submit], [{ action: 'block', reason: 'No access' }]];

/** One ticket in 97 is open, old ones as well as new, and the rest are accepted. */
function commandsOf(n: number): object[] {
  const moves = n % 97 === 0 ? OPEN[(n / 97) % OPEN.length]! : ACCEPTED;
  const task_code = codeOf(n);
  const dispatch = {
    type: 'dispatch',
    task_code,
    actor: 'lead',
    title: `${SUBJECTS[n % SUBJECTS.length]} ${n}`,
    ...(moves.length > 0 ? { executor: executorOf(n) } : { pool: poolOf(Math.floor(n / 485)), priority: n % 3 }),
    ...(n % 11 === 0 ? { labels: [`project-${n % 200}`] } : {}),
  };
  const receipts = moves.map((move) => ({
    type: 'receipt',
    task_code,
    receipt_id: move.action,
    actor: move.action === 'accept' ? 'lead' : executorOf(n),
    ...move,
  }));
  return [dispatch, ...receipts];
}

/** Fills a ledger through its API, and gives the actors: `lead` requests and accepts, and each bot is in one pool. */
export async function fillLedger(system: System, tickets = 1_000_000, onProgress?: (done: number) => void) {
  const lead = await system.actor('lead');
  const bots = await Promise.all(
    Array.from({ length: EXECUTORS }, (_, n) => system.actor(executorOf(n), { kind: 'agent', pools: [poolOf(n)] })),
  );
  const loader = await system.actor('loader', { kind: 'system', speaks_for: ['lead', ...bots.map(({ id }) => id)] });
  let next = 0;
  async function load() {
    while (next < tickets) {
      const first = next;
      next = Math.min(first + TICKETS_PER_REQUEST, tickets);
      const commands = Array.from({ length: next - first }, (_, n) => commandsOf(first + n)).flat();
      const refused = (await loader.ok('POST', '/v1/commands', commands)).find(({ error }: any) => error);
      if (refused) throw new Error(JSON.stringify(refused));
      onProgress?.(first);
    }
  }
  await Promise.all(Array.from({ length: REQUESTS_IN_FLIGHT }, load));
  // What autovacuum would have done in the months that such a ledger takes to grow.
  await system.sql('vacuum analyze');
  return { lead, bots };
}
