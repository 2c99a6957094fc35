import { jetstreamManager } from '@nats-io/jetstream';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { WORK_STREAM } from '@countersign/contracts';
import {
  NEVER,
  runReaches,
  runsOf,
  saveSchedule,
  startSystem,
  trigger,
  until,
  webhookChannel,
  type System,
} from './support/index.ts';

const HOUR_MS = 3_600_000;
const EVERY_SECOND = { cron: '* * * * * *', timezone: 'UTC' };

let system: System;
let admin;
const sites: { close(): Promise<void> }[] = [];

beforeAll(async () => {
  system = await startSystem({ singleProcess: false });
  admin = system.admin;
  await Promise.all([channel('spare'), system.actor('li'), system.actor('bot', { kind: 'agent' })]);
});

afterAll(async () => {
  await system?.stop();
  await Promise.all(sites.map((site) => site.close()));
});

async function channel(id, options = {}) {
  const site = await webhookChannel(admin, id, options);
  sites.push(site);
  return site;
}

const iso = (ms) => new Date(ms).toISOString();
const inSeconds = (seconds) => iso(Math.ceil(Date.now() / 1000 + seconds) * 1000);
const statsOf = (id) => admin.get(`/v1/stats?schedule=${id}`);
const slotsOf = async (id) => (await admin.get(`/v1/schedules/${id}/slots?limit=1000`)).items.toReversed();
const post = (id, verb, body?) => admin.ok('POST', `/v1/schedules/${id}/${verb}`, body);
const preview = (body) => admin.send('POST', '/v1/schedules/preview', body);
const nextOf = async (body) => (await preview(body)).body.next;
const firing = async (kind) => (await admin.get('/v1/alerts?state=firing')).items.find((alert) => alert.kind === kind);
const countOf = (items, field) =>
  items.reduce((counts, item) => ({ ...counts, [item[field]]: (counts[item[field]] ?? 0) + 1 }), {});

/** Pauses the schedule, and gives its slots once they have all ended. */
async function finish(id) {
  await post(id, 'pause');
  return until(async () => {
    const slots = await slotsOf(id);
    return slots.every(({ status }) => status !== 'PENDING' && status !== 'RUNNING') && slots;
  });
}

/** Waits until the confirmer has looked for everything that these schedules owed. */
function audited(pattern) {
  return until(async () => {
    const [{ open, known }] = await system.sql(
      `select count(*) filter (where next_due_at < now() + interval '1 hour')::int as open, count(*)::int as known
       from confirmer.terms where id like $1`,
      [pattern],
    );
    return known > 0 && open === 0;
  });
}

describe.concurrent('timing', () => {
  it('S3: a daily job fires once across either change of clocks', async () => {
    const zone = { timezone: 'America/New_York', count: 2 };
    expect(await nextOf({ ...zone, cron: '30 2 * * *', after: '2027-03-14T00:00:00-05:00' })).toEqual([
      '2027-03-14T07:00:00.000Z',
      '2027-03-15T06:30:00.000Z',
    ]);
    expect(await nextOf({ ...zone, cron: '30 1 * * *', after: '2027-11-07T00:00:00-04:00' })).toEqual([
      '2027-11-07T05:30:00.000Z',
      '2027-11-08T06:30:00.000Z',
    ]);
  });

  it('S4: reads both dialects, and asks where they would disagree', async () => {
    const week = { timezone: 'UTC', after: '2027-01-02T00:00:00Z', count: 6 };
    const weekdays = ['04', '05', '06', '07', '08', '11'].map((day) => `2027-01-${day}T09:00:00.000Z`);
    expect(await nextOf({ ...week, cron: '0 0 9 ? * 2-6', dialect: 'quartz' })).toEqual(weekdays);
    expect(await nextOf({ ...week, cron: '0 9 * * 1-5' })).toEqual(weekdays);
    const unclear = { cron: '0 0 9 * * 1', timezone: 'UTC' };
    const refusal = { status: 400, body: { code: 'dialect_ambiguous' } };
    expect(await preview(unclear)).toMatchObject(refusal);
    const schedule = { ...unclear, title: 'T', template: 'T', channels: ['spare'] };
    expect(await admin.send('PUT', '/v1/schedules/s4', schedule)).toMatchObject(refusal);
  });

  it('applies the calendar, exclusions and an end', async () => {
    const days = await nextOf({
      cron: '0 9 * * *',
      timezone: 'Asia/Shanghai',
      calendar: 'cn_workdays',
      exclude_dates: ['2026-10-09'],
      ends_at: '2026-10-12T23:00:00+08:00',
      after: '2026-09-29T12:00:00+08:00',
    });
    // Saturday the 10th is worked in exchange for National Day.
    expect(days.map((time) => time.slice(5, 10))).toEqual(['09-30', '10-08', '10-10', '10-12']);
  });

  it('spreads a schedule as its preview says', async () => {
    const timing = { cron: '0 9 1 1 *', timezone: 'UTC', starts_at: '2090-01-01T00:00:00Z', spread_s: 3600 };
    const { next_due_at } = await saveSchedule(admin, 'spread', { ...timing, channels: ['spare'] });
    expect(next_due_at).toMatch(/^2090-01-01T09:(?!00:00)/);
    expect(await nextOf({ ...timing, id: 'spread', count: 1 })).toEqual([next_due_at]);
  });

  it('alerts while a running schedule needs days that the calendar lacks', async () => {
    // Whether it is time for the alert depends on today's date; libs/calendar tests that rule on fixed dates.
    const timing = { cron: '0 9 29 2 *', timezone: 'Asia/Shanghai', calendar: 'cn_workdays', channels: ['spare'] };
    const { description } = await saveSchedule(admin, 'workdays', timing);
    const [knownUntil] = description.match(/\d{4}-12-31/);
    const isEnding = Date.parse(knownUntil) < Date.now() + 29 * 24 * HOUR_MS;
    const alert = await (isEnding ? until(() => firing('calendar_ending')) : firing('calendar_ending'));
    expect(alert?.summary.includes('workdays') ?? false).toBe(isEnding);
    await saveSchedule(admin, 'workdays', { ...timing, calendar_checked_until: '2199-12-31' });
    await until(async () => !(await firing('calendar_ending')));
  });

  it('pages through the slots to come, across schedules and by channel', async () => {
    await channel('coming');
    const common = { timezone: 'UTC', starts_at: '2091-01-01T00:00:00Z', channels: ['coming'] };
    await saveSchedule(admin, 'coming-a', { ...common, cron: '0 9,18 * * *' });
    await saveSchedule(admin, 'coming-b', { ...common, cron: '0 9 * * *' });
    await saveSchedule(admin, 'coming-c', { ...common, cron: '0 9 * * *', enabled: false });
    await saveSchedule(admin, 'coming-d', { ...common, cron: '0 9 * * *', channels: ['spare'] });
    await post('coming-b', 'skips', { due_at: '2091-01-02T17:00:00+08:00' });
    const seen: string[] = [];
    for (let cursor: string | null = ''; cursor !== null;) {
      const range = 'from=2091-01-01T09:00:00Z&until=2091-01-02T18:00:00Z';
      const page = await admin.get(`/v1/slots?channel=coming&${range}&limit=2&cursor=${cursor}`);
      seen.push(...page.items.map((slot) => `${slot.due_at.slice(8, 13)} ${slot.schedule} ${slot.skipped}`));
      cursor = page.next_cursor;
    }
    expect(seen).toEqual([
      '01T09 coming-a false',
      '01T09 coming-b false',
      '01T18 coming-a false',
      '02T09 coming-a false',
      '02T09 coming-b true',
    ]);
  });
});

describe.concurrent('policies', () => {
  it('by default loses no post of a schedule that fires every second, though its runs overlap', async () => {
    const site = await channel('busy', { mode: 'pending', pendingMs: 1500 });
    await saveSchedule(admin, 'busy', EVERY_SECOND);
    await until(() => site.posts.length >= 4);
    const slots = await finish('busy');
    const times = slots.map(({ due_at }) => Date.parse(due_at));
    expect(times).toEqual(times.map((_, index) => times[0] + index * 1000));
    expect(site.posts).toHaveLength(slots.length);
    await audited('busy');
    expect(await statsOf('busy')).toMatchObject({ due: slots.length, success: slots.length, effective_rate: 1 });
  });

  it('with overlap: skip, waits for the final status and not for the send, channel by channel', async () => {
    const slow = await channel('slow', { mode: 'pending', pendingMs: Infinity, confirm: { timeout_s: 600 } });
    const quick = await channel('quick');
    await saveSchedule(admin, 'alone', { ...EVERY_SECOND, overlap: 'skip', channels: ['slow', 'quick'] });
    const skipped = async () =>
      (await runsOf(admin, 'alone')).filter((run) => run.channel === 'slow' && run.reason_code === 'overlap');
    await until(async () => quick.posts.length >= 2 && slow.sends().length > 0 && (await skipped()).length >= 2);
    expect(slow.sends()).toHaveLength(1);
    expect((await skipped())[0]).toMatchObject({ status: 'SKIPPED', may_be_live: false });
    slow.switches.mode = 'publish';
    slow.settle();
    await until(() => slow.posts.length >= 2);
    await post('alone', 'pause');
  });

  it('S5: a failed or blocked run never silences its schedule', async () => {
    const site = await channel('s5', { mode: 'fail' });
    await saveSchedule(admin, 's5', { ...EVERY_SECOND, overlap: 'skip' });
    const has = (test) => until(async () => (await runsOf(admin, 's5')).find(test));
    await has(({ status }) => status === 'FAILED');
    await admin.ok('PUT', '/v1/channels/s5', { ...site.settings, enabled: false });
    await has(({ reason_code }) => reason_code === 'channel_not_configured');
    site.switches.mode = 'publish';
    await admin.ok('PUT', '/v1/channels/s5', { ...site.settings, enabled: true });
    const repairedAt = iso(Date.now());
    const { due_at } = await has(({ status, due_at: at }) => status === 'SUCCESS' && at > repairedAt);
    const slots = await finish('s5');
    expect(slots[0].status).toBe('FAILED');
    expect(slots.find((slot) => slot.due_at === due_at).status).toBe('SUCCESS');
  });

  it('stays paused through an edit, and resumes from the next slot', async () => {
    await channel('pause');
    await saveSchedule(admin, 'pause');
    expect(await post('pause', 'pause')).toMatchObject({ enabled: false, next_due_at: null, version: 2 });
    expect(await post('pause', 'pause')).toMatchObject({ version: 2 });
    expect(await saveSchedule(admin, 'pause', EVERY_SECOND)).toMatchObject({ enabled: false, next_due_at: null });
    const { updated_at, next_due_at } = await post('pause', 'resume');
    expect(next_due_at > updated_at).toBe(true);
    await until(async () => (await slotsOf('pause')).length > 0);
    expect((await finish('pause'))[0]).toMatchObject({ due_at: next_due_at, status: 'SUCCESS', cause: 'clock' });
    await audited('pause');
    expect(await statsOf('pause')).toMatchObject({ missed: 0, effective_rate: 1 });
    expect((await admin.send('POST', '/v1/schedules/nobody/pause')).status).toBe(404);
  });

  it('records a planned skip, which sends nothing and costs no rate, alert or inbox', async () => {
    const site = await channel('skip');
    const start = Date.parse(inSeconds(15));
    const [first, second, third] = [0, 1, 2].map((index) => iso(start + index * 1000));
    await saveSchedule(admin, 'skip', { ...EVERY_SECOND, starts_at: first, ends_at: third });
    expect(await post('skip', 'skips', { reason: '放假' })).toMatchObject({ due_at: first, skipped: true });
    await post('skip', 'skips', { due_at: second });
    await admin.ok('DELETE', `/v1/schedules/skip/skips/${second}`);
    const noSlot = await admin.send('POST', '/v1/schedules/skip/skips', { due_at: '2090-01-01T00:00:00Z' });
    expect(noSlot.body.code).toBe('slot_not_found');

    await until(async () => (await statsOf('skip')).success === 2);
    await audited('skip');
    expect(await statsOf('skip')).toMatchObject({ due: 3, skipped: 1, skipped_planned: 1, effective_rate: 1 });
    const [run] = (await slotsOf('skip'))[0].runs;
    expect(run).toMatchObject({ status: 'SKIPPED', reason_code: 'planned_skip', reason: 'Skipped by admin: 放假' });
    expect(await admin.ticket(run.task_code)).toMatchObject({ status: 'cancelled', owner_id: null });
    expect(site.sends()).toHaveLength(2);
    expect((await admin.get('/v1/alerts')).items.filter((alert) => alert.channel === 'skip')).toEqual([]);
    expect((await admin.send('DELETE', `/v1/schedules/skip/skips/${first}`)).status).toBe(409);
    expect((await post('skip', 'backfill', { from: first })).fired).toBe(0);
  });

  it('asks nobody to review a skipped slot', async () => {
    const settings = { channels: ['spare'], review: { reviewers: ['li'], ahead_s: 7200 } };
    await saveSchedule(admin, 'unread', { ...settings, at: inSeconds(3600), enabled: false });
    await post('unread', 'skips');
    await post('unread', 'resume');
    await until(
      async () =>
        (await system.sql(`select from generator.slot where schedule = 'unread' and state = 'stopped'`)).length,
    );
    expect(await system.sql(`select from ledger.task where task_code like 'review:unread:%'`)).toEqual([]);
  });

  it('skips, and says why, once its owner is disabled', async () => {
    await system.actor('former');
    await saveSchedule(admin, 'ownerless', { owner: 'former', channels: ['spare'] });
    await admin.ok('POST', '/v1/actors/former/disable', {});
    const run = await runReaches(admin, await trigger(admin, 'ownerless'));
    expect(run).toMatchObject({ status: 'SKIPPED', reason_code: 'owner_disabled' });
  });

  it('sends a single post once, however often it is saved', async () => {
    const site = await channel('once');
    const at = inSeconds(-60);
    await saveSchedule(admin, 'once', { at });
    await until(() => site.posts.length === 1);
    expect(await saveSchedule(admin, 'once', { at, title: 'Edited' })).toMatchObject({ next_due_at: null });
    await expect(saveSchedule(admin, 'once', { at: inSeconds(-7200) })).rejects.toThrow('has passed');
    expect(await slotsOf('once')).toHaveLength(1);
  });

  it('backfills only where nothing went out, and shows that first', async () => {
    const good = await channel('fill-good');
    const off = await channel('fill-off');
    const vague = await channel('fill-vague', { mode: 'drop', confirm: { timeout_s: 1 } });
    const hour = Math.floor(Date.now() / HOUR_MS) * HOUR_MS - 24 * HOUR_MS;
    const channels = ['fill-good', 'fill-off', 'fill-vague'];
    await saveSchedule(admin, 'fill', { cron: '0 * * * *', ends_at: iso(hour), channels, template: 'For {{ time }}' });
    const range = { from: iso(hour - HOUR_MS) };
    const plan = await post('fill', 'backfill', { ...range, dry_run: true });
    expect(countOf(plan.items, 'because')).toEqual({ never_fired: 6 });
    expect(await slotsOf('fill')).toEqual([]);

    const refusals = off.faults.answer('post', { status: 403, body: {} }, { times: Infinity });
    expect(await post('fill', 'backfill', range)).toMatchObject({ fired: 6 });
    await until(async () => (await statsOf('fill')).failed === 4 && (await statsOf('fill')).success === 2);
    refusals.remove();

    const again = await post('fill', 'backfill', { ...range, dry_run: true });
    expect(countOf(again.items, 'because')).toEqual({ succeeded: 2, failed: 2, may_be_live: 2 });
    const racing = await Promise.all([post('fill', 'backfill', range), post('fill', 'backfill', range)]);
    expect(racing[0].fired + racing[1].fired).toBe(2);
    await until(async () => (await statsOf('fill')).success === 4);
    const texts = [hour - HOUR_MS, hour].map((ms) => `For ${iso(ms).slice(11, 16)}`).toSorted();
    for (const site of [good, off]) expect(site.posts.map(({ text }) => text).toSorted()).toEqual(texts);
    expect(vague.sends()).toHaveLength(2);
    const replaced = plan.items.find((item) => item.channel === 'fill-off').task_code;
    await until(async () => (await admin.ticket(replaced)).status === 'cancelled');
    expect(await statsOf('fill')).toMatchObject({ due: 8, success: 4, failed: 4, missed: 0 });
    await expect(post('fill', 'backfill', { from: '2020-01-01T00:00:00Z' })).rejects.toThrow('backfill_too_large');
  });
});

describe.concurrent('recurring tickets', () => {
  const ticket = { executor: 'bot', acceptor: 'li', labels: ['weekly'], due_in_s: 3600 };

  it('opens one for each slot, whatever became of the last', async () => {
    const content = { title: '周报 {{ date }}', template: 'Slot {{ slot }}' };
    await saveSchedule(admin, 'chore', { ...EVERY_SECOND, ...content, channels: [], ticket });
    await until(async () => (await slotsOf('chore')).length >= 2);
    for (const { slot, due_at, task_codes } of await finish('chore')) {
      expect(await until(() => admin.ticket(task_codes[0]))).toMatchObject({
        task_code: `job:chore:${slot}`,
        title: `周报 ${due_at.slice(0, 10)}`,
        description: `Slot ${slot}`,
        status: 'dispatched',
        owner_id: 'bot',
        requester: 'admin',
        acceptor: 'li',
        labels: ['weekly'],
        due_at: iso(Date.parse(due_at) + HOUR_MS),
      });
    }
    await audited('chore');
    expect(await system.sql(`select from confirmer.absent_run where schedule = 'chore'`)).toEqual([]);
  });

  it('leaves its owner a draft when the executor has gone', async () => {
    await system.actor('leaver');
    await saveSchedule(admin, 'orphan', { channels: [], ticket: { executor: 'leaver' } });
    await admin.ok('POST', '/v1/actors/leaver/disable', {});
    const code = await trigger(admin, 'orphan');
    const draft = await until(() => admin.ticket(code));
    expect(draft).toMatchObject({ status: 'draft', owner_id: 'admin' });
    expect(draft.description).toContain('leaver');
    expect(await until(() => firing('schedule_broken'))).toMatchObject({ schedule: 'orphan' });
  });

  it.each([
    [{}, 'either channels or ticket'],
    [{ ticket, channels: ['spare'] }, 'either channels or ticket'],
    [{ ticket: {} }, 'either executor or pool'],
    [{ ticket: { executor: 'admin' } }, 'both executor and acceptor'],
    [{ ticket: { executor: 'nobody' } }, 'no actor "nobody"'],
    [{ ticket, overlap: 'skip' }, 'never holds back'],
  ])('refuses %j', async (settings, cause) => {
    const body = { ...NEVER, title: 'T', template: 'T', ...settings };
    const answer = await admin.send('PUT', '/v1/schedules/refused', body);
    expect(answer).toMatchObject({ status: 400, body: { detail: expect.stringContaining(cause) } });
  });
});

describe('outages', () => {
  it("keeps the confirmer's books right when the broker loses what it held", async () => {
    await channel('lossy');
    await saveSchedule(admin, 'lossy', EVERY_SECOND);
    await until(async () => (await system.sql(`select from confirmer.terms where id = 'lossy'`)).length > 0);
    await finish('lossy');
    await system.service('confirmer').stop();
    await post('lossy', 'resume');
    await post('lossy', 'pause');
    await until(async () => (await system.sql('select from scheduler.outbox')).length === 0);
    await (await jetstreamManager(system.nats)).streams.purge(WORK_STREAM);
    await system.service('confirmer').start();
    await until(async () => (await system.sql(`select from confirmer.terms where id = 'lossy'`)).length === 4);
    await audited('lossy');
    await until(async () => (await statsOf('lossy')).missed === 0);
    expect((await statsOf('lossy')).due).toBe((await slotsOf('lossy')).length);
  });

  it('sends one post when a run is sent again while a backfill is replacing it', async () => {
    const site = await channel('race');
    await saveSchedule(admin, 'race', { at: inSeconds(-60), enabled: false });
    const refusal = site.faults.answer('post', { status: 403, body: {} }, { times: Infinity });
    const range = { from: inSeconds(-120) };
    const [{ task_code }] = (await post('race', 'backfill', range)).items;
    expect(await runReaches(admin, task_code)).toMatchObject({ status: 'FAILED', may_be_live: false });

    // The backfill has read the failed run, and waits to record its slot.
    const blocker = await system.superuser.connect();
    await blocker.query('begin; lock table scheduler.slot in share mode');
    const backfilling = post('race', 'backfill', range);
    await until(
      async () =>
        (await system.sql(`select from pg_locks where not granted and relation = 'scheduler.slot'::regclass`)).length,
    );
    refusal.remove();
    await admin.ok('POST', `/v1/runs/${encodeURIComponent(task_code)}/retry`, {});
    await blocker.query('commit');
    blocker.release();
    const [replacement] = (await backfilling).items;
    expect(await runReaches(admin, replacement.task_code)).toMatchObject({ reason_code: 'already_retried' });
    await runReaches(admin, task_code, ['SUCCESS']);
    expect(site.posts).toHaveLength(1);
  });

  it('S6: after six hours down, accounts for every slot and sends no flood', async () => {
    const [latest, all] = await Promise.all([channel('s6-latest'), channel('s6-all')]);
    // 36 slots ten minutes apart. The last is two or three minutes old, so three are within `late_s`.
    const last = Math.floor(Date.now() / 60_000) * 60_000 - 120_000;
    const first = last - 35 * 600_000;
    const timing = { cron: `${new Date(last).getUTCMinutes() % 10}-59/10 * * * *`, ends_at: iso(last) };
    await saveSchedule(admin, 's6-latest', timing);
    await saveSchedule(admin, 's6-all', { ...timing, catch_up: 'all' });
    await saveSchedule(admin, 's6-ticket', { ...timing, late_s: 1, channels: [], ticket: { executor: 'bot' } });
    await until(async () => (await system.sql(`select from confirmer.terms where id like 's6-%'`)).length === 3);

    await Promise.all(system.stack.services.map((service) => service.kill()));
    for (const table of ['scheduler.schedule', 'confirmer.terms']) {
      await system.sql(`update ${table} set next_due_at = $1 where id like 's6-%'`, [iso(first)]);
    }
    const others = system.stack.services.filter(({ name }) => name !== 'scheduler');
    await Promise.all(others.map((service) => service.start()));
    await audited('s6-%');
    await until(async () => (await statsOf('s6-latest')).missed === 36);
    expect(await statsOf('s6-ticket')).toMatchObject({ due: 0 });
    await system.service('scheduler').start();

    await until(async () => (await statsOf('s6-latest')).success === 1 && (await statsOf('s6-all')).success === 3);
    await until(async () => (await statsOf('s6-latest')).skipped === 35 && (await statsOf('s6-all')).skipped === 33);
    expect(await statsOf('s6-latest')).toMatchObject({ due: 36, missed: 0, skipped_planned: 0 });
    expect(countOf(await runsOf(admin, 's6-latest'), 'reason_code')).toEqual({ too_late: 33, superseded: 2, null: 1 });
    expect([latest.sends().length, all.sends().length]).toEqual([1, 3]);
    expect(await system.sql(`select from generator.revision where schedule = 's6-latest'`)).toHaveLength(1);
    await until(async () => {
      const tickets = await system.sql(`select status from ledger.task where task_code like 'job:s6-ticket:%'`);
      const { cancelled, dispatched } = countOf(tickets, 'status');
      return cancelled === 35 && dispatched === 1;
    });

    const { items } = await post('s6-latest', 'backfill', { from: iso(last - 600_000) });
    expect(items.map(({ because }) => because)).toEqual(['skipped', 'succeeded']);
    expect(await runReaches(admin, items[0].task_code)).toMatchObject({ status: 'SUCCESS' });
  }, 180_000);
});

it('leaves a ledger that verifies, and logged no error', async () => {
  expect(await system.cli(['verify'])).toMatchObject({ code: 0 });
  expect(system.logs().filter(({ level }) => level === 'error')).toEqual([]);
});
