import { describe, expect, it } from 'vitest';
import { serviceCaller, ticketAction, ticketPolicy, ticketStatus } from '@countersign/contracts';
import { createTracer } from '@countersign/telemetry';
import { Batch } from '../ledger/batch.ts';
import { recipientsOf } from './alarms.ts';
import { auditTicket } from './audit.ts';
import { readCommand } from './read-command.ts';
import { evolve, ticketOf } from './state.ts';

const tracer = await createTracer('test');
const person = (id, more = {}) => ({
  id,
  kind: 'human',
  roles: [],
  pools: [],
  speaks_for: [],
  default_acceptor: null,
  ...more,
});
const ACTORS = {
  requester: person('requester'),
  executor: person('executor'),
  acceptor: person('acceptor'),
  coordinator: person('coordinator', { roles: ['coordinator'] }),
  admin: person('admin', { roles: ['admin'] }),
  operator: person('operator', { roles: ['operator'] }),
  member: person('member', { pools: ['writers'] }),
  stranger: person('stranger'),
  scheduler: serviceCaller('scheduler'),
  dispatcher: serviceCaller('dispatcher'),
  confirmer: serviceCaller('confirmer'),
};

/** One ticket in a ledger that exists only in memory. */
function ticket(dispatch = {}, by = 'requester') {
  const heads = new Map();
  const batch = new Batch(heads, tracer);
  let receipts = 0;
  const task_code = 'run' in dispatch ? 'run:s:1:c' : 'T-1';

  function send(who, value) {
    const read = readCommand({ task_code, ...value }, ACTORS[who]);
    if ('answer' in read) return read.answer;
    const via = read.command.actor ? ACTORS[who] : null;
    const context = {
      actor: ACTORS[read.command.actor ?? who],
      via,
      now: new Date().toISOString(),
      isActor: (id) => id in ACTORS,
      policy: ticketPolicy.parse({}),
      lookup: () => undefined,
    };
    return batch.answer(read.command, context, undefined);
  }

  const open = (more = {}) =>
    send(by, { type: 'dispatch', title: 'Work', executor: 'executor', acceptor: 'acceptor', ...dispatch, ...more });
  const act = (who, action, more = {}) =>
    send(who, { type: 'receipt', receipt_id: `r${++receipts}`, action, reason: 'why', evidence_ref: 'proof', ...more });
  return {
    opened: open(),
    open,
    act,
    view: () => ticketOf(heads.get(task_code).state),
    events: () => batch.events.map(({ event }) => event),
  };
}

const PATHS = {
  draft: [],
  dispatched: [],
  in_progress: ['start'],
  submitted: ['start', 'submit'],
  accepted: ['start', 'submit', 'accept'],
  closed: ['start', 'submit', 'accept', 'close'],
  blocked: ['block'],
  returned: ['start', 'submit', 'return'],
  cancelled: ['cancel'],
};
const ARGUMENTS = { reassign: { executor: 'member' }, amend: { title: 'Other' } };

// Written out by hand, so that a slip in the rules' own table cannot hide here.
const MANAGERS = ['requester', 'coordinator', 'admin'];
const BEFORE_ACCEPTED = 'draft dispatched in_progress submitted blocked returned';
const TASK_RULES = {
  dispatch: ['draft blocked', 'dispatched', MANAGERS],
  start: ['dispatched returned', 'in_progress', ['executor']],
  block: ['dispatched in_progress returned', 'blocked', ['executor']],
  submit: ['in_progress', 'submitted', ['executor']],
  accept: ['submitted', 'accepted', ['acceptor']],
  return: ['submitted', 'returned', ['acceptor']],
  close: ['accepted', 'closed', MANAGERS],
  cancel: [BEFORE_ACCEPTED, 'cancelled', MANAGERS],
  reassign: [BEFORE_ACCEPTED, 'dispatched', MANAGERS],
  release: ['in_progress', 'dispatched', ['executor']],
  amend: [BEFORE_ACCEPTED, undefined, MANAGERS],
} as const;
const PIPELINE = ['scheduler', 'dispatcher'];
const RUN_RULES = {
  dispatch: ['blocked', 'dispatched', [...MANAGERS, ...PIPELINE]],
  start: ['dispatched returned', 'in_progress', PIPELINE],
  block: ['dispatched in_progress', 'blocked', PIPELINE],
  submit: ['in_progress', 'submitted', PIPELINE],
  accept: ['submitted returned', 'accepted', ['confirmer']],
  return: ['submitted', 'returned', ['confirmer']],
  close: ['accepted', 'closed', [...MANAGERS, ...PIPELINE]],
  cancel: ['dispatched blocked returned', 'cancelled', [...MANAGERS, ...PIPELINE]],
  reassign: ['', undefined, []],
  release: ['', undefined, []],
  amend: ['', undefined, []],
} as const;

const RUN = {
  schedule: 's',
  schedule_version: 1,
  slot: '1',
  channel: 'c',
  due_at: '2027-01-01T00:00:00.000Z',
  not_after: '2999-01-01T00:00:00.000Z',
};
const aRun = (run = {}) =>
  ticket({ run: { ...RUN, ...run }, actor: 'requester', executor: undefined, acceptor: undefined }, 'scheduler');

describe.each([
  ['ticket', TASK_RULES, ticketStatus.options, (status) => ticket({ draft: status === 'draft' })],
  ['run', RUN_RULES, ticketStatus.options.slice(1), () => aRun()],
] as const)('every state, action and role of a %s', (_kind, rules, statuses, make) => {
  it.each(statuses)('%s', (status) => {
    for (const action of ticketAction.options) {
      for (const who of Object.keys(ACTORS)) {
        const subject = make(status);
        for (const step of PATHS[status]) subject.act(rules[step][2][0], step);
        expect(subject.view().status).toBe(status);

        const [from, to = status, allowed] = rules[action];
        const { outcome, status: after, error } = subject.act(who, action, ARGUMENTS[action]);
        const expected = !from.split(' ').includes(status)
          ? ['refused', status, 'wrong_state']
          : (allowed as readonly string[]).includes(who)
            ? ['applied', to, undefined]
            : ['refused', status, expect.stringMatching(/^not_(your_move|independent)$/)];
        expect([outcome, after, error?.code], `${who} tries to ${action}`).toEqual(expected);
        expect(auditTicket(subject.view(), subject.events())).toEqual([]);
      }
    }
  });
});

it('names whose move it is', () => {
  const owners = ticketStatus.options.map((status) => {
    const subject = ticket({ draft: status === 'draft' });
    for (const step of PATHS[status]) subject.act(TASK_RULES[step][2][0], step);
    return subject.view().owner_id;
  });
  expect(owners).toEqual(['requester', 'executor', 'executor', 'acceptor', null, null, 'requester', 'executor', null]);
});

it('reads null as a field that is not set, except where an amendment clears one', () => {
  const subject = ticket({ description: null, pool: null, due_at: '2031-01-05T01:00:00Z' });
  expect(subject.open({ description: undefined, labels: null })).not.toHaveProperty('differs');
  const start = { receipt_id: 'once', reason: undefined };
  expect(subject.act('executor', 'start', { ...start, reason: null, due_at: null }).outcome).toBe('applied');
  expect(subject.act('executor', 'start', start).outcome).toBe('duplicate');
  subject.act('requester', 'amend', { due_at: null, executor: null });
  expect(subject.view()).toMatchObject({ due_at: null, executor: 'executor' });
  expect(subject.act('requester', 'amend', { description: null }).error.code).toBe('invalid_command');
  expect(subject.act('executor', 'submit', { receipt_id: null }).error.message).toBe('receipt_id: is required');
});

it('reminds the steward of a ticket in a pool that has no members', () => {
  const reminded = (pool) => {
    const state = evolve(undefined, ticket({ executor: undefined, pool }).events()[0]);
    return recipientsOf({ kind: 'reminder', cause: 'deadline', at: '' }, state, Object.values(ACTORS));
  };
  expect([reminded('writers'), reminded('wirters')]).toEqual([['member'], ['requester']]);
});

describe('independence', () => {
  it('keeps whoever has worked from becoming the acceptor, whatever their role', () => {
    const subject = ticket({ executor: 'admin' });
    subject.act('admin', 'start');
    expect(subject.act('admin', 'reassign', { executor: 'member', acceptor: 'admin' }).error.code).toBe(
      'not_independent',
    );
    subject.act('admin', 'reassign', { executor: 'member' });
    expect(subject.act('admin', 'reassign', { acceptor: 'admin' }).error.code).toBe('not_independent');
  });

  it("keeps a worker from accepting in the acceptor's name", () => {
    ACTORS['bridge'] = person('bridge', { speaks_for: ['acceptor'] });
    const subject = ticket({ executor: 'bridge' });
    subject.act('bridge', 'start');
    subject.act('bridge', 'submit');
    expect(subject.act('bridge', 'accept', { actor: 'acceptor' }).error.code).toBe('not_independent');
  });

  it.each([
    ['human', 'refused'],
    ['agent', 'refused'],
    ['system', 'applied'],
  ])("judges the verdict of a %s that submitted in the executor's name as %s", (kind, outcome) => {
    ACTORS['proxy'] = person('proxy', { kind, speaks_for: ['executor'] });
    const subject = ticket({ acceptor: 'proxy' });
    subject.act('executor', 'start');
    subject.act('proxy', 'submit', { actor: 'executor' });
    expect(subject.act('proxy', 'accept').outcome).toBe(outcome);

    ACTORS['both'] = person('both', { kind, speaks_for: ['executor', 'acceptor'] });
    const other = ticket();
    other.act('executor', 'start');
    other.act('both', 'submit', { actor: 'executor' });
    expect(other.act('both', 'accept', { actor: 'acceptor' }).outcome).toBe(outcome);
  });

  it('lets a member start a pool ticket, unless it is the acceptor', () => {
    expect(ticket({ executor: undefined, pool: 'writers', acceptor: 'member' }).act('member', 'start').error.code).toBe(
      'not_independent',
    );
    const subject = ticket({ executor: undefined, pool: 'writers' });
    expect(subject.act('stranger', 'start').error.code).toBe('not_your_move');
    subject.act('member', 'start');
    expect(subject.view()).toMatchObject({ executor: 'member', owner_id: 'member' });
    subject.act('member', 'release');
    expect(subject.view()).toMatchObject({ status: 'dispatched', executor: null, pool: 'writers' });
  });

  it.each([
    [{ acceptor: 'executor' }, 'executor_is_acceptor'],
    [{ executor: 'requester', acceptor: undefined }, 'executor_is_acceptor'],
    [{ executor: 'nobody' }, 'unknown_actor'],
    [{ executor: undefined }, 'executor_required'],
    [{ pool: 'writers' }, 'invalid_command'],
    [{ actor: 'admin' }, 'cannot_speak_for'],
    [{ task_code: 'run:mine' }, 'invalid_command'],
  ])('refuses the dispatch %j', (dispatch, code) => {
    expect(ticket(dispatch).opened.error.code).toBe(code);
  });
});

describe('repeats', () => {
  it('compares a dispatch with the first, whatever has been amended since', () => {
    const subject = ticket({ acceptor: undefined });
    subject.act('requester', 'amend', { title: 'Amended' });
    expect(subject.open({ acceptor: 'requester', labels: [], draft: false })).toEqual({
      outcome: 'exists',
      task_code: 'T-1',
      status: 'dispatched',
      seq: 2,
    });
    expect(subject.open({ title: 'Amended', draft: true }).differs).toEqual(['title', 'draft']);
  });

  it('answers a receipt as it did the first time, and refuses other content under its key', () => {
    const subject = ticket();
    subject.act('executor', 'start', { receipt_id: 'a' });
    subject.act('executor', 'submit');
    expect(subject.act('executor', 'start', { receipt_id: 'a', traceparent: 'other' })).toMatchObject({
      outcome: 'duplicate',
      seq: 2,
    });
    expect(subject.act('executor', 'block', { receipt_id: 'a' }).error.code).toBe('receipt_conflict');
    expect(subject.act('acceptor', 'accept', { receipt_id: 'a' }).outcome).toBe('applied');
  });
});

describe('cancelling a run', () => {
  const factsAfterCancel = (subject) => (subject.act('requester', 'cancel'), subject.events().at(-1).facts);

  it('is a planned skip only in advance', () => {
    expect(factsAfterCancel(aRun()).skip).toBe('planned');
    expect(factsAfterCancel(aRun({ not_after: '2020-01-01T00:00:00.000Z' })).skip).toBe('unplanned');
  });

  it('never turns a failure into a planned skip', () => {
    const [failed, retried] = [aRun(), aRun()];
    for (const subject of [failed, retried]) subject.act('dispatcher', 'block', { facts: { reason_code: 'broken' } });
    retried.act('requester', 'dispatch');
    expect(factsAfterCancel(failed)).toEqual({ reason_code: 'broken' });
    expect(factsAfterCancel(retried).skip).toBe('unplanned');
  });
});
