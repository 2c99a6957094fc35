import { createHash, hash, randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '@nats-io/transport-node';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { brokerOptions } from '@countersign/messaging/broker-options';
import { httpApi, runProgram, startSystem, until, type Api, type System } from './support/index.ts';

let system: System;
let lead: Awaited<ReturnType<System['actor']>>;
let bot: typeof lead;

beforeAll(async () => {
  system = await startSystem();
  [lead, bot] = await Promise.all([system.actor('lead'), system.actor('bot', { kind: 'agent' })]);
});
afterAll(() => system.stop());

const dispatch = (task_code: string, more: object = {}) =>
  lead.send('POST', '/v1/tasks', { task_code, title: '周报\u2028😀', executor: 'bot', ...more });
const upload = (api: Api, bytes: Uint8Array | string, type = 'application/octet-stream') =>
  api.send('POST', '/v1/evidence', bytes, { 'content-type': type });
const download = (path: string, token = lead.token) =>
  fetch(`${system.url}/v1/evidence/${path}`, { headers: { authorization: `Bearer ${token}` } });
const inHome = (name: string) => join(system.home, name);

async function accepted(code: string, proof: object = { evidence_ref: 'https://example.com/1' }) {
  await dispatch(code);
  await bot.act(code, 'start');
  expect((await bot.act(code, 'submit', proof)).status).toBe(201);
  await lead.act(code, 'accept');
}

describe.concurrent('evidence', () => {
  it.each([1, 512 * 1024, 1_300_000])('stores %i bytes once under their hash, and gives them back', async (size) => {
    const bytes = randomBytes(size);
    const sha256 = hash('sha256', bytes);
    for (const { status, body } of await Promise.all([upload(bot, bytes), upload(bot, bytes, 'application/json')])) {
      expect({ status, body }).toEqual({ status: 201, body: { sha256, bytes: size } });
    }
    expect(Buffer.from(await (await download(sha256.toUpperCase())).arrayBuffer()).equals(bytes)).toBe(true);
  });

  it('never serves an upload as a page, or to a stranger', async () => {
    const { sha256 } = (await upload(bot, '<script>alert(1)</script>', 'text/html')).body;
    const { headers } = await download(`${sha256}?name=${encodeURIComponent('报告"\r\n.html')}`);
    expect(Object.fromEntries(headers)).toMatchObject({
      'content-type': 'application/octet-stream',
      'content-disposition': "attachment; filename*=UTF-8''%E6%8A%A5%E5%91%8A%22%0D%0A.html",
      'x-content-type-options': 'nosniff',
      'content-security-policy': expect.stringContaining('sandbox'),
    });
    expect((await download(sha256, 'wrong')).status).toBe(401);
    expect((await download('0'.repeat(64))).status).toBe(404);
    expect((await upload(httpApi(system.url), 'x')).status).toBe(401);
  });

  it('refuses an empty file, a form, and one byte past the limit, declared or not', async () => {
    expect((await upload(bot, '')).body.code).toBe('empty_file');
    expect((await upload(bot, 'x', 'multipart/form-data; boundary=a')).body.code).toBe('not_a_form');
    const bytes = Buffer.alloc(50 * 2 ** 20 + 1);
    expect((await upload(bot, bytes)).body).toMatchObject({ status: 413, detail: expect.stringContaining('50 MiB') });
    const headers = { authorization: `Bearer ${bot.token}` };
    const body = new Blob([bytes]).stream();
    expect((await fetch(`${system.url}/v1/evidence`, { method: 'POST', headers, body, duplex: 'half' })).status).toBe(
      413,
    );
  });

  it('takes several kinds in one submission, and an upload only once it is stored', async () => {
    const sha256 = hash('sha256', 'test log');
    const evidence = [
      { kind: 'upload', name: 'log.txt', sha256 },
      { kind: 'link', url: 'https://example.com/pr/12' },
      { kind: 'file', name: 'build.tar', sha256: 'a'.repeat(64) },
      { kind: 'command', command: 'npm test', exit_code: 0, sha256 },
    ];
    await dispatch('PROOF');
    await bot.act('PROOF', 'start');
    const submit = async (items: object[]) =>
      (await bot.act('PROOF', 'submit', { receipt_id: 'r', evidence: items })).body;
    expect((await submit([])).code).toBe('evidence_required');
    expect((await bot.act('PROOF', 'submit', { evidence_ref: '\u3000\u200B' })).body.code).toBe('evidence_required');
    expect((await submit([{ kind: 'link', url: 'javascript:alert(1)' }])).code).toBe('invalid_command');
    expect((await submit(evidence)).code).toBe('unknown_upload');
    await upload(bot, 'test log');
    expect((await submit(evidence)).outcome).toBe('applied');
    expect((await lead.ticket('PROOF')).events[2]).toMatchObject({ evidence, evidence_ref: `sha256:${sha256}` });
  });

  it('keeps comments apart from events, once for each key', async () => {
    await dispatch('TALK');
    const say = async (text: string, comment_id?: string) =>
      (await bot.send('POST', '/v1/tasks/TALK/comments', { text, comment_id })).status;
    expect([await say('收到', 'c'), await say('收到', 'c'), await say('other', 'c'), await say('two')]).toEqual([
      201, 200, 409, 201,
    ]);
    expect((await lead.get('/v1/tasks/TALK/comments')).items).toMatchObject([
      { actor: 'bot', text: '收到' },
      { text: 'two' },
    ]);
    expect((await lead.ticket('TALK')).seq).toBe(1);
  });

  it('keeps a refused attempt, once', async () => {
    await dispatch('TRIED');
    for (const _ of [1, 2]) await bot.act('TRIED', 'cancel', { receipt_id: 'r', reason: 'dull' });
    expect((await lead.get('/v1/refusals?task_code=TRIED')).items).toMatchObject([
      { actor: 'bot', action: 'cancel', code: 'not_your_move' },
    ]);
  });
});

describe.concurrent('tokens', () => {
  async function issue(actor: string, terms: object = {}) {
    const issued = await system.admin.ok('POST', `/v1/actors/${actor}/tokens`, terms);
    return { ...issued, ...httpApi(system.url, issued.token) };
  }
  const endsAs = (api: Api, code: string) => until(async () => (await api.send('GET', '/v1/me')).body.code === code);

  it('holds a scoped token to its scopes, command by command', async () => {
    const [reader, judge, adminReader] = await Promise.all([
      issue('bot', { scopes: ['read'] }),
      issue('lead', { scopes: ['judge'] }),
      issue('admin', { scopes: ['read'] }),
    ]);
    await dispatch('SCOPED');
    expect((await reader.ticket('SCOPED')).next_moves).toEqual([]);
    const refused = await Promise.all([
      reader.act('SCOPED', 'start'),
      reader.send('POST', '/v1/tasks/claim'),
      upload(reader, 'x'),
      judge.act('SCOPED', 'cancel', { reason: 'x' }),
      judge.send('GET', '/v1/tasks'),
      adminReader.send('POST', '/v1/actors/admin/tokens', {}),
      adminReader.send('POST', `/v1/tokens/${judge.id}/rotate`),
      adminReader.send('DELETE', `/v1/tokens/${judge.id}`),
      adminReader.send('DELETE', '/v1/channels/any'),
    ]);
    expect(refused.map(({ body }) => body.code)).toEqual(refused.map(() => 'scope_required'));
    const [answer] = await judge.ok('POST', '/v1/commands', [
      { type: 'dispatch', task_code: 'NO', title: 'x', draft: true },
    ]);
    expect(answer.error.code).toBe('scope_required');
    await bot.act('SCOPED', 'start');
    await bot.act('SCOPED', 'submit', { evidence_ref: 'x' });
    expect((await judge.act('SCOPED', 'accept')).status).toBe(201);
  });

  it('ends a token at its expiry', async () => {
    const brief = await issue('bot', { expires_at: new Date(Date.now() + 5000).toISOString() });
    expect(await endsAs(brief, 'token_expired')).toBe(true);
  });

  it('rotates a token within its limits, and revokes one', async () => {
    await system.actor('keeper');
    const terms = { scopes: ['read'], expires_at: '2999-01-01T00:00:00.000Z' };
    const [old, other] = [await issue('keeper', terms), await issue('keeper')];
    expect((await old.send('POST', `/v1/tokens/${other.id}/rotate`)).status).toBe(403);
    expect((await bot.send('DELETE', `/v1/tokens/${other.id}`)).status).toBe(403);
    expect((await bot.send('GET', '/v1/actors/keeper/tokens')).status).toBe(403);
    const fresh = await old.ok('POST', `/v1/tokens/${old.id}/rotate`, { grace_s: 600 });
    expect(fresh).toMatchObject(terms);
    expect((await old.send('POST', `/v1/tokens/${old.id}/rotate`)).body.code).toBe('token_ended');
    const states = async () => (await other.get('/v1/actors/keeper/tokens')).items.map(({ state }: any) => state);
    expect(await states()).toEqual(['active', 'active', 'active', 'active']);
    await other.ok('DELETE', `/v1/tokens/${old.id}`);
    await endsAs(old, 'token_revoked');
    expect(await states()).toEqual(['active', 'revoked', 'active', 'active']);
    expect(await httpApi(system.url, fresh.token).get('/v1/me')).toMatchObject({ id: 'keeper', token_id: fresh.id });
  });

  it('disables an actor, and enables it again', async () => {
    const leaver = await system.actor('leaver');
    await dispatch('LEFT', { executor: 'leaver' });
    expect(await system.admin.ok('POST', '/v1/actors/leaver/disable')).toEqual({ id: 'leaver', open_tickets: 1 });
    await endsAs(leaver, 'actor_disabled');
    expect((await dispatch('LEFT-2', { executor: 'leaver' })).body.code).toBe('unknown_actor');
    expect((await system.admin.send('POST', '/v1/actors/admin/disable')).status).toBe(409);
    await system.admin.ok('POST', '/v1/actors/leaver/enable');
    expect((await leaver.act('LEFT', 'start')).status).toBe(201);
  });

  it("rotates and revokes a source's broker login", async () => {
    const logIn = async (url: string) => (await connect({ ...brokerOptions(url), reconnect: false })).close();
    const rotate = async () => (await system.admin.ok('POST', '/v1/actors/erp/broker-login')).nats_url;
    const { nats_url: first } = await system.actor('erp', { kind: 'system' });
    const second = await rotate();
    await logIn(second);
    await expect(logIn(first)).rejects.toThrow(/authorization/i);
    await system.admin.ok('DELETE', '/v1/actors/erp/broker-login');
    await expect(logIn(second)).rejects.toThrow(/authorization/i);
    const third = await rotate();
    await system.admin.ok('POST', '/v1/actors/erp/disable');
    await expect(logIn(third)).rejects.toThrow(/authorization/i);
  });
});

/** The canonical form as docs/reference/audit.md gives it, written without the product's code. */
function hashOf({ hash: _own, ...event }: any, previous?: string) {
  const members = Object.entries({ ...event, previous }).filter(([, value]) => value !== null);
  const sorted = (_key: string, value: any) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return createHash('sha256')
    .update(JSON.stringify(Object.fromEntries(members), sorted))
    .digest('hex');
}

describe('the audit', () => {
  const task = (code: string) => `(select id from ledger.task where task_code = '${code}')`;
  const TAMPERINGS = {
    EDITED: `update ledger.task_event set evidence_ref = 'forged' where task_id = ${task('EDITED')} and seq = 3`,
    DROPPED: `delete from ledger.task_event where task_id = ${task('DROPPED')} and seq = 2`,
    SHORTENED: `delete from ledger.task_event where task_id = ${task('SHORTENED')} and seq = 4`,
    REORDERED: `update ledger.task_event set seq = 10 - seq where task_id = ${task('REORDERED')} and seq in (2, 3);
      update ledger.task_event set seq = seq - 5 where task_id = ${task('REORDERED')} and seq > 4`,
    RENUMBERED: `update ledger.task_event set task_id = -task_id, reason = 'forged' where task_id = ${task('RENUMBERED')};
      update ledger.task set id = -id where task_code = 'RENUMBERED'`,
    RESTATED: `update ledger.task set status = 'returned' where task_code = 'RESTATED'`,
    ROWLESS: `delete from ledger.task where task_code = 'ROWLESS'`,
    SWAPPED: `update ledger.file_part set data = 'SWAPPER' where data = 'SWAPPED'`,
    HOLLOW: `delete from ledger.file_part where data = 'HOLLOW'`,
    UNFILED: `delete from ledger.file where sha256 = '${hash('sha256', 'UNFILED')}'`,
  };
  const asSuperuser = (script: string) =>
    system.sql(`begin; set local session_replication_role = replica; ${script}; commit`);
  const named = ({ stdout }: { stdout: string }) => [...new Set(stdout.match(/^[A-Z]+(?=: )/gm))].sort();
  const offline = (...args: string[]) =>
    runProgram(['audit', 'verify', ...args], { COUNTERSIGN_URL: '', COUNTERSIGN_TOKEN: '' });
  const [checkpoint, exported, files] = ['checkpoint.jsonl', 'export.jsonl', 'files'];

  it('verifies a sound ledger, live and from an export', async () => {
    // More than one stretch.
    const filler = Array.from({ length: 700 }, (_, n) => ({
      type: 'dispatch',
      task_code: `F-${n}`,
      title: 'x',
      draft: true,
    }));
    await lead.ok('POST', '/v1/commands', filler);
    for (const code of ['VANISHED', 'REWOUND', 'REHASHED', 'SELFMADE', ...Object.keys(TAMPERINGS)]) {
      await accepted(code, {
        evidence: [{ kind: 'upload', name: 'proof', sha256: (await upload(bot, code)).body.sha256 }],
      });
    }
    expect(await system.cli(['audit', 'checkpoint', inHome(checkpoint)])).toMatchObject({ code: 0 });
    await lead.act('F-1', 'cancel', { reason: 'Later events do not contradict a checkpoint' });
    const written = await system.cli(['audit', 'export', inHome(exported), '--files', inHome(files), '--json']);
    const [{ count }] = await system.sql('select count(*)::int from ledger.task');
    expect(JSON.parse(written.stdout)).toMatchObject({
      tickets: count,
      sha256: hash('sha256', readFileSync(inHome(exported))),
    });
    const sound = { code: 0, stdout: expect.stringContaining(`Tickets checked: ${count}.`) };
    expect(await system.cli(['verify', '--checkpoint', inHome(checkpoint)])).toMatchObject(sound);
    expect(await offline(inHome(exported), '--checkpoint', inHome(checkpoint), '--files', inHome(files))).toMatchObject(
      sound,
    );
    expect((await system.cli(['audit', 'checkpoint', inHome(checkpoint)])).stderr).toContain('exists');
  });

  it('hashes events as documented', async () => {
    const { events } = await lead.ticket('EDITED');
    expect(events.map((event: any, at: number) => hashOf(event, events[at - 1]?.hash))).toEqual(
      events.map((event: any) => event.hash),
    );
  });

  it('notices a changed export, and reads one that was only saved differently', async () => {
    const text = readFileSync(inHome(exported), 'utf8');
    const lines = text.trimEnd().split('\n');
    const check = (name: string, content: string, ...more: string[]) => (
      writeFileSync(inHome(name), content),
      offline(inHome(name), ...more)
    );
    writeFileSync(join(inHome(files), hash('sha256', 'HOLLOW')), 'other');
    const [resaved, edited, cut, thinned, foreign] = await Promise.all([
      check('resaved', `\uFEFF${lines.join('\r\n\r\n')}`),
      check('edited', text.replace(`"sha256:${hash('sha256', 'EDITED')}"`, '"forged"'), '--files', inHome(files)),
      check('cut', lines.slice(0, -1).join('\n')),
      check('thinned', lines.toSpliced(5, 1).join('\n')),
      offline(inHome(checkpoint)),
    ]);
    expect(resaved).toMatchObject({ code: 0 });
    expect(named(edited)).toEqual(['EDITED', 'HOLLOW']);
    expect(cut).toMatchObject({ code: 1, stderr: expect.stringContaining('cut short') });
    expect(thinned).toMatchObject({ code: 1, stderr: expect.stringContaining('should hold') });
    expect(foreign.stderr).toContain('is no Countersign export');
  });

  it("refuses each tampering to the services' role", async () => {
    const client = new pg.Client(system.stack.servers.serviceDatabaseUrl);
    await client.connect();
    const appended = `insert into ledger.task_event (task_id, seq, created_at, action, to_status, actor, hash)
      values (${task('EDITED')}, 5, now(), 'close', 'closed', 'lead', '')`;
    try {
      for (const script of [...Object.values(TAMPERINGS), appended, 'truncate ledger.task_event']) {
        await expect(client.query(script), script).rejects.toMatchObject({ code: '23000' });
      }
    } finally {
      await client.end();
    }
  });

  it('names each ticket that the superuser tampered with', async () => {
    await asSuperuser(Object.values(TAMPERINGS).join(';'));
    const result = await system.cli(['verify']);
    expect(result.code).toBe(1);
    expect(named(result)).toEqual(Object.keys(TAMPERINGS).sort());
    expect((await download(hash('sha256', 'SWAPPED'))).status).toBe(500);
  });

  it('needs a checkpoint for a consistent rewrite, unless the rewrite breaks a rule', async () => {
    async function rehash(code: string, change: { actor?: string; reason?: string }) {
      const { events } = await lead.ticket(code);
      const last = { ...events[3], ...change };
      await asSuperuser(`update ledger.task_event set actor = '${last.actor}', reason = ${last.reason ? `'${last.reason}'` : 'null'},
        hash = '${hashOf(last, events[2].hash)}' where task_id = ${task(code)} and seq = 4`);
    }
    await rehash('REHASHED', { reason: 'Looks fine' });
    await rehash('SELFMADE', { actor: 'bot' });
    await asSuperuser(`
      delete from ledger.task_event where task_id = ${task('VANISHED')} or (task_id = ${task('REWOUND')} and seq = 4);
      delete from ledger.task where task_code = 'VANISHED';
      update ledger.task set status = 'submitted', owner_id = 'lead', next_seq = 4,
        updated_at = (select max(created_at) from ledger.task_event where task_id = id) where task_code = 'REWOUND'`);
    const hidden = ['REHASHED', 'REWOUND', 'VANISHED'];
    expect(named(await system.cli(['verify']))).toEqual([...Object.keys(TAMPERINGS), 'SELFMADE'].sort());
    expect(named(await system.cli(['verify', '--checkpoint', inHome(checkpoint)]))).toEqual(
      expect.arrayContaining(hidden),
    );
    await system.cli(['audit', 'export', inHome('later.jsonl')]);
    expect(named(await offline(inHome('later.jsonl'), '--checkpoint', inHome(checkpoint)))).toEqual(
      expect.arrayContaining([...hidden, 'ROWLESS']),
    );
  });
});

it('ends a page of bulky tickets early, and loses none of them', async () => {
  const [root] = await Promise.all([system.actor('root', { roles: ['admin'] }), system.actor('porter')]);
  const codes = Array.from({ length: 70 }, (_, n) => `BULKY-${n}`);
  const bulk = { title: 't', description: '文'.repeat(20_000), criteria: Array(29).fill('字'.repeat(1000)) };
  const commands = codes.map((task_code) => ({ type: 'dispatch', task_code, executor: 'porter', ...bulk }));
  await lead.send('POST', '/v1/commands', commands);
  const bulkyIn = ({ items }: any): string[] =>
    items
      .map((item: any) => (item.ticket ?? item.data ?? item).task_code)
      .filter((code: string) => code.startsWith('BULKY'));
  for (const [path, expected] of [
    ['/v1/tasks?executor=porter&limit=1000&', codes.toReversed()],
    ['/v1/inbox?actor=porter&limit=1000&', codes],
    ['/v1/audit/histories?', codes],
    ['/v1/events?limit=1000&', codes],
  ] as const) {
    const pages = [(await root.send('GET', path)).body];
    while (pages.at(-1).more ?? pages.at(-1).next_cursor)
      pages.push((await root.send('GET', `${path}cursor=${pages.at(-1).next_cursor}`)).body);
    expect(pages.flatMap(bulkyIn)).toEqual(expected);
    expect(Math.max(...pages.map((page) => bulkyIn(page).length))).toBeLessThan(60);
  }
  const tooLong = { task_code: 'BULKIER', title: 't', executor: 'porter', criteria: Array(30).fill('字'.repeat(1000)) };
  expect((await lead.send('POST', '/v1/tasks', tooLong)).body.detail).toContain('30,000 characters in all');
});
