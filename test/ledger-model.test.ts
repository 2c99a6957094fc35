// Random commands, duplicated and sent at once to two replicas, must be answered as a plain model would in some order.
import { afterAll, beforeAll, expect, it } from 'vitest';
import { startSystem, type Api, type System } from './support/index.ts';

const SEEDS = process.env.SEED ? [Number(process.env.SEED)] : [1, 2, 3];
const [TICKETS, WAVES, ROUNDS_MAX] = [30, 16, 2];
const ACTORS = ['boss', 'ann', 'bob', 'cat'];
const IN_POOL = ['ann', 'bob', 'cat'];
const OPEN = ['draft', 'dispatched', 'in_progress', 'submitted', 'blocked', 'returned'];

interface Model {
  status: string;
  executor?: string;
  pooled: boolean;
  acceptor: string;
  workers: string[];
  rounds: number;
}

const RULES: Record<string, [from: string[], to: string | undefined, by: 'boss' | 'executor' | 'acceptor']> = {
  dispatch: [['draft', 'blocked'], 'dispatched', 'boss'],
  start: [['dispatched', 'returned'], 'in_progress', 'executor'],
  block: [['dispatched', 'in_progress', 'returned'], 'blocked', 'executor'],
  submit: [['in_progress'], 'submitted', 'executor'],
  accept: [['submitted'], 'accepted', 'acceptor'],
  return: [['submitted'], 'returned', 'acceptor'],
  close: [['accepted'], 'closed', 'boss'],
  cancel: [OPEN, 'cancelled', 'boss'],
  reassign: [OPEN, undefined, 'boss'],
  release: [['in_progress'], 'dispatched', 'executor'],
};

/** The states that a receipt adds to a history; none if it is refused. */
function step(history: Model[], { action, by, executor, acceptor, expected_seq }: any): Model[] {
  const now = history.at(-1)!;
  const [from, to = now.status, party] = RULES[action]!;
  const joins = action === 'start' && !now.executor && IN_POOL.includes(by) && by !== now.acceptor;
  const allowed = joins || by === (party === 'boss' ? 'boss' : now[party]);
  if (!from.includes(now.status) || !allowed || (expected_seq ?? history.length) !== history.length) return [];
  const next = { ...now, status: to, acceptor: acceptor ?? now.acceptor };
  if (action === 'start') Object.assign(next, { executor: by, workers: [...now.workers, by] });
  if (action === 'release' && now.pooled) next.executor = undefined;
  if (executor && executor !== now.executor) Object.assign(next, { executor, pooled: false, status: 'dispatched' });
  if (next.executor === next.acceptor || next.workers.includes(next.acceptor)) return [];
  if (action === 'return' && ++next.rounds === ROUNDS_MAX) return [next, { ...next, status: 'blocked', rounds: 0 }];
  return [next];
}

let system: System;
const apis: Record<string, Api> = {};

beforeAll(async () => {
  system = await startSystem();
  await system.replica(['task-service']);
  for (const id of ACTORS) apis[id] = await system.actor(id, { pools: IN_POOL.includes(id) ? ['pool'] : [] });
});
afterAll(() => system.stop());

it.each(SEEDS)('agrees with the model under seed %i', async (seed) => {
  let state = seed * 7919;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)]!;
  const codes = Array.from({ length: TICKETS }, (_, n) => `M${seed}-${n}`);

  const dispatches = codes.map((task_code, n) => ({
    type: 'dispatch',
    task_code,
    title: 'x',
    max_rounds: ROUNDS_MAX,
    draft: n % 5 === 0,
    ...(n % 2 ? { pool: 'pool' } : { executor: 'ann' }),
  }));
  const opened = await Promise.all(
    [dispatches, dispatches.toReversed(), dispatches].map((body) => apis.boss!.ok('POST', '/v1/commands', body)),
  );
  const created = opened.flat().filter(({ outcome }) => outcome === 'created');
  expect(created.map(({ task_code }): string => task_code).sort()).toEqual(codes.toSorted());

  // Weighted towards the moves that keep a ticket going.
  const likely = ['start', 'submit', 'return', 'dispatch'];
  const actions = [...Object.keys(RULES), ...likely, ...likely, ...likely, 'start', 'submit', 'accept'];
  const receipts: any[] = [];
  const answers = new Map<any, any[]>();
  for (let wave = 0; wave < WAVES; wave++) {
    const fresh = Array.from({ length: TICKETS * 6 }, (_, n) => {
      const drawn = pick(actions);
      const action = drawn === 'cancel' && wave < WAVES - 3 ? 'start' : drawn;
      const by =
        random() < 0.3 ? pick(ACTORS) : RULES[action]![2] === 'executor' ? pick(['ann', 'ann', 'bob']) : 'boss';
      return {
        type: 'receipt',
        task_code: pick(codes),
        receipt_id: `${wave}-${n}`,
        action,
        by,
        reason: 'why',
        evidence_ref: 'proof',
        ...(action === 'reassign' ? { [pick(['executor', 'acceptor'])]: pick(ACTORS) } : {}),
        ...(random() < 0.1 ? { expected_seq: 1 + Math.floor(random() * wave) } : {}),
      };
    });
    receipts.push(...fresh);
    const sent = [...fresh, ...fresh.map(() => pick(random() < 0.5 ? fresh : receipts))].map((receipt) => ({
      receipt,
      lane: pick([0, 1, 2]),
    }));
    await Promise.all(
      ACTORS.flatMap((id) =>
        [0, 1, 2].map(async (own) => {
          const batch = sent
            .filter(({ receipt, lane }) => receipt.by === id && lane === own)
            .map(({ receipt }) => receipt);
          const got = await apis[id]!.ok(
            'POST',
            '/v1/commands',
            batch.map(({ by: _by, ...command }) => command),
          );
          batch.forEach((receipt, at) => answers.set(receipt, [...(answers.get(receipt) ?? []), got[at]]));
        }),
      ),
    );
  }

  const reached = new Set<string>();
  for (const { task_code, draft, ...opening } of dispatches) {
    const { events, status } = await apis.boss!.ticket(task_code);
    const own = receipts.filter((receipt) => receipt.task_code === task_code);
    const pooled = 'pool' in opening;
    const executor = pooled ? undefined : 'ann';
    const history: Model[] = [
      { status: draft ? 'draft' : 'dispatched', executor, pooled, acceptor: 'boss', workers: [], rounds: 0 },
    ];
    for (const event of events.slice(1)) {
      if (event.actor !== 'ledger')
        history.push(
          ...step(
            history,
            own.find(({ receipt_id }) => receipt_id === event.receipt_id),
          ),
        );
      reached.add(`${event.actor === 'ledger' ? 'ledger ' : ''}${event.action}`);
    }
    expect(events.map((event: any) => [event.seq, event.to_status])).toEqual(
      history.map((model, at) => [at + 1, model.status]),
    );
    expect(status).toBe(history.at(-1)!.status);

    for (const receipt of own) {
      const got = answers.get(receipt)!;
      const made = events.filter(({ receipt_id }: any) => receipt_id === receipt.receipt_id);
      if (made.length > 0) {
        expect(made).toHaveLength(1);
        expect(got.map(({ outcome }): string => outcome).sort()).toEqual([
          'applied',
          ...Array(got.length - 1).fill('duplicate'),
        ]);
        for (const answer of got) expect(answer).toMatchObject({ seq: made[0].seq, status: made[0].to_status });
      } else {
        for (const { outcome, error } of got)
          expect({ outcome, error }).toEqual({ outcome: 'refused', error: got[0].error });
        // A refusal gives the seq at which it was answered, and the earliest is the one that the rules decided.
        const decidedAt = Math.min(...got.map(({ seq }) => seq));
        expect(step(history.slice(0, decidedAt), receipt), JSON.stringify([receipt, got[0]])).toEqual([]);
      }
    }
  }
  expect([...reached]).toEqual(
    expect.arrayContaining([...likely, 'accept', 'block', 'reassign', 'release', 'ledger block']),
  );
});

it('leaves a ledger that verifies', async () => {
  expect(await system.cli(['verify'])).toMatchObject({ code: 0 });
});
