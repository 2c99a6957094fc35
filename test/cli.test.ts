import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { killProcess, PROGRAM, runReaches, saveSchedule, startSystem, until, webhookChannel } from './support/index.ts';
import type { System } from './support/index.ts';

let system: System;
beforeAll(async () => {
  system = await startSystem();
});
afterAll(() => system.stop());

/** The command line as one actor. A string is split at its spaces; an array is taken as it is. */
function cliAs(token?: string, env: Record<string, string> = {}) {
  const run = (...parts: (string | string[])[]) =>
    system.cli(
      parts.flatMap((part) => (typeof part === 'string' ? part.split(' ') : part)),
      { COUNTERSIGN_TOKEN: token ?? system.token, TZ: 'Asia/Shanghai', ...env },
    );
  async function ok(...parts: (string | string[])[]) {
    const { code, stdout, stderr } = await run(...parts);
    expect(code, stderr + stdout).toBe(0);
    return stdout;
  }
  return Object.assign(ok, {
    run,
    json: async (...parts: (string | string[])[]) => JSON.parse(await ok(...parts, '--json')),
  });
}

const admin = cliAs();
const actor = async (id: string, settings = {}) => cliAs((await system.actor(id, settings)).token);

function file(name: string, content: string | Uint8Array) {
  writeFileSync(join(system.home, name), content);
  return join(system.home, name);
}

describe.concurrent('tickets', { timeout: 300_000 }, () => {
  it('go from create to accept, with a file as evidence', async () => {
    const bot = cliAs((await admin.json('actor create bot --kind agent --pools writers')).token);
    const li = await actor('li');
    await li('task create 整理周报 --code W-1 --pool writers -c 包含周五 --due', ['2031-1-5 9:00']);
    expect(await bot('task claim')).toContain('countersign task submit W-1 --seq 2');
    expect((await bot.run('task claim')).code).toBe(3);
    await bot('task comment W-1 在写了');

    const bytes = Uint8Array.from({ length: 256 }, (_, byte) => byte);
    const submit = ['task submit W-1 --receipt-id r1 --file', file('周报.bin', bytes)];
    expect(await bot(...submit)).toBe('W-1 is submitted (seq 3).\n');
    expect((await bot.json(...submit)).outcome).toBe('duplicate');

    expect(await li('inbox')).toMatch(/W-1 +submitted +整理周报 +0 +2031-01-05 09:00:00/);
    const view = await li('task view W-1');
    expect(view).toMatch(/- 包含周五[^]*在写了[^]*周报\.bin/);
    await li('task download', /sha256:\w+/.exec(view)![0], '-o', join(system.home, 'copy'));
    expect(new Uint8Array(readFileSync(join(system.home, 'copy')))).toEqual(bytes);
    expect((await li.run('task accept W-1 --seq 2')).code).toBe(5);
    // The executor's receipt id is free for the acceptor.
    await li('task accept W-1 --receipt-id r1');
    expect(await system.admin.ticket('W-1')).toMatchObject({ status: 'accepted', due_at: '2031-01-05T01:00:00.000Z' });
  });

  it('say so while they wait in a pool that has nobody to start them', async () => {
    const zhao = await actor('zhao', { pools: ['editors'] });
    const warning = 'Nobody in the pool "editors" can start it';
    expect(await zhao.run('task create 校对 --code P-1 --pool editors')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining(warning),
    });
    expect(await zhao('task view P-1')).toContain(warning);
    await system.actor('editor', { pools: ['editors'] });
    expect(await system.admin.ticket('P-1')).not.toHaveProperty('pool_is_empty');
    expect((await zhao.run('task reassign P-1 --pool editers -r x')).stderr).toContain('"editers"');
  });

  it('cannot be accepted by whoever worked on them, even a coordinator', async () => {
    const [a, b] = await Promise.all([actor('a', { roles: ['coordinator'] }), actor('b')]);
    await admin('task create Own --code own --executor a');
    await a('task start own');
    await a('task submit own --evidence c1');
    expect(await a.run('task accept own')).toMatchObject({
      code: 4,
      stderr: expect.stringContaining('its acceptor is admin'),
    });
    expect((await a.run('task reassign own --acceptor a -r me')).code).toBe(4);
    expect((await a.run('task close own')).code).toBe(5);
    expect((await a.run('task reassign own --executor b --acceptor a -r swap')).code).toBe(4);
    await a('task reassign own --executor b -r over');
    await b('task start own');
    await b('task submit own --evidence c2');
    expect((await a.run('task accept own')).code).toBe(4);
    expect((await system.admin.ticket('own')).status).toBe('submitted');
  });

  it('are listed across pages, in columns that line up, with no escape sequence', async () => {
    const titles = ['ab', '中文标题', 'x\u001B[2J\ny'];
    const tickets = Array.from({ length: 1003 }, (_, n) => ({
      type: 'dispatch',
      task_code: `L-${n}`,
      title: titles[n % 3],
      pool: 'listed',
    }));
    for (const part of [tickets.slice(0, 1000), tickets.slice(1000)])
      await admin('task send --input', file('commands.json', JSON.stringify(part)));
    expect((await admin.json('task list --pool listed --all')).items).toHaveLength(1003);

    const { stdout, stderr } = await admin.run('task list --pool listed --status Dispatched --open -L 3');
    const starts = stdout
      .trim()
      .split('\n')
      .map((line) => line.replace(/\p{sc=Han}/gu, '..').search(/UPDATED_AT|\d{4}-\d\d-\d\d/));
    expect(starts).toEqual(Array(4).fill(starts[0]));
    expect(stdout).not.toContain('\u001B');
    expect(stderr).toContain('There are more');
  });

  it('can be watched, and their events followed', async () => {
    await system.actor('watched');
    await admin('task create Watched --code seen --executor watched');
    const env = { ...process.env, COUNTERSIGN_URL: system.url, COUNTERSIGN_TOKEN: system.token };
    const readers = ['task view seen --watch --json', 'event follow --task seen --cursor 0 --json'].map((words) => {
      const child = spawn(process.execPath, [PROGRAM, ...words.split(' ')], { env });
      let text = '';
      child.stdout.on('data', (chunk) => (text += chunk));
      return {
        child,
        seqs: () =>
          text
            .trim()
            .split('\n')
            .map((line) => JSON.parse(line))
            .map((one) => one.seq ?? one.data.seq),
      };
    });
    try {
      await until(() => readers.every(({ seqs }) => seqs().length === 1));
      await admin('task cancel seen -r enough');
      await until(() => readers.every(({ seqs }) => seqs().join() === '1,2'));
    } finally {
      await Promise.all(readers.map(({ child }) => killProcess(child)));
    }
  });
});

describe.concurrent('derived commands', { timeout: 300_000 }, () => {
  it('keep a null that is not the default', async () => {
    const closeAfter = async (...parts: string[]) => (await admin.json('policy set', ...parts)).close_after_s;
    await system.admin.ok('PUT', '/v1/policy', { close_after_s: null });
    expect.soft(await closeAfter('--max-rounds 9')).toBeNull();
    expect.soft(await closeAfter('--input', file('never.yaml', 'close_after_s: null\nmax_rounds:'))).toBeNull();

    await admin('task create 无期限 --code NULL-1 --draft --due +1d');
    const amend = { type: 'receipt', task_code: 'NULL-1', receipt_id: 'a', action: 'amend', reason: 'x', due_at: null };
    await admin('task send --input', file('clear.json', JSON.stringify([amend])));
    expect((await system.admin.ticket('NULL-1')).due_at).toBeNull();
  });

  it('change one field and keep the rest, secrets too', async () => {
    const site = await webhookChannel(system.admin, 'edit', {
      mode: 'pending',
      pendingMs: Infinity,
      config: { secret: `whsec_${'A'.repeat(32)}` },
    });
    const before = await saveSchedule(system.admin, 'edit', { late_s: 600, spread_s: 5 });
    const after = await admin.json('schedule set edit --title 新标题 --unset spread-s');
    expect(after).toMatchObject({
      title: '新标题',
      cron: before.cron,
      timezone: 'UTC',
      late_s: 600,
      channels: ['edit'],
    });
    expect(after.spread_s).toBeUndefined();

    const [code] = (await admin.json('schedule trigger edit')).task_codes;
    await until(async () => (await system.admin.ticket(code)).status === 'submitted');
    expect((await admin.run('task accept', code)).code).toBe(4);
    site.settle();
    await runReaches(system.admin, code);
    expect(await admin('run list --schedule edit --status success --since -1h')).toContain('read_back');

    expect(await admin.json('channel set edit --no-enabled')).toMatchObject({
      enabled: false,
      config: { secret: '[secret]' },
    });
    await system.actor('kept', { roles: ['operator'] });
    expect(await admin.json('actor set kept --pools a,b')).toMatchObject({ roles: ['operator'], pools: ['a', 'b'] });
    await site.close();
  });

  it('exit with a status that tells the kind of failure', async () => {
    const nobody = await actor('nobody');
    // A proxy whose server is down.
    const proxy = createServer((_request, response) => response.writeHead(502).end('Bad Gateway')).listen(
      0,
      '127.0.0.1',
    );
    await once(proxy, 'listening');
    const away = cliAs(undefined, { COUNTERSIGN_URL: `http://127.0.0.1:${(proxy.address() as any).port}` });
    const results = await Promise.all([
      admin.run('task list --no-such-option'),
      admin.run('task list --since 2027-02-30'),
      admin.run('schedule set absent --cron x'),
      admin.run('model set m --api-key typed'),
      admin.run('task view absent'),
      nobody.run('channel list'),
      cliAs('wrong').run('whoami'),
      away.run('whoami'),
    ]);
    proxy.close();
    expect(results.map(({ code }) => code)).toEqual([2, 2, 2, 2, 3, 4, 4, 6]);
    for (const { stderr } of results) expect(stderr).not.toMatch(/^\s+at /m);
  });
});

it.concurrent('login keeps the token in a private file, for that server alone', async () => {
  const { token } = await system.actor('logged');
  const env = {
    XDG_CONFIG_HOME: join(system.home, 'config'),
    XDG_DATA_HOME: join(system.home, 'none'),
    COUNTERSIGN_URL: '',
  };
  const user = cliAs('', env);
  const login = (given: string) => {
    const child = execFile(process.execPath, [PROGRAM, 'login', `${system.url}/`], { env: { ...process.env, ...env } });
    child.stdin!.end(`${given}\n`);
    return once(child, 'exit');
  };
  expect(await login('wrong')).toEqual([4, null]);
  expect(await login(token)).toEqual([0, null]);
  expect(statSync(join(env.XDG_CONFIG_HOME, 'countersign/login.json')).mode & 0o777).toBe(0o600);
  expect((await user.json('whoami')).id).toBe('logged');
  const elsewhere = await cliAs('', { ...env, COUNTERSIGN_URL: `${system.url}/other` }).run('whoami');
  expect(elsewhere.stderr).toContain('set COUNTERSIGN_TOKEN');
  await user('logout');
  expect((await user.run('whoami')).stderr).toContain('not running');
});

it.concurrent('apply --dry-run shows what would change, saves nothing, and prints no secret', async () => {
  const site = await webhookChannel(system.admin, 'spare');
  const SECRET = `whsec_${'B'.repeat(32)}`;
  const lead = cliAs(undefined, { SECRET });
  const manifest = (line: string, pool: string) => `
actors: [{ id: planned, kind: agent, pools: [${pool}] }]
knowledge: [{ id: notes, documents: [{ id: a, text: 报销流程 }] }]
channels:
  - { id: planned, kind: webhook, config: { url: "${site.url}", status_url: "${site.statusUrl}", secret: "\${SECRET}" } }
schedules:
  - id: planned
    cron: 0 0 29 2 *
    timezone: Asia/Shanghai
    channels: [planned]
    title: 早报
    template: |
      第一行
      ${line}
      第三行
alert_routes: [{ id: planned, channel: planned, match: { schedules: [planned] } }]
`;
  const first = file('first.yaml', manifest('第二行', 'a'));
  const plan = await lead('apply --dry-run', first);
  expect(plan).toContain('create   channel planned');
  expect(plan + (await lead('apply --dry-run --json', first))).not.toContain(SECRET);
  expect((await system.admin.send('GET', '/v1/channels/planned')).status).toBe(404);

  expect(await lead('apply', first)).toContain('token, shown only now');
  const marked = file('marked.yaml', `\uFEFF${manifest('第二行', 'a')}`);
  const { items } = await lead.json('apply --dry-run', marked);
  expect(items.flatMap(({ changes }: any) => changes)).toEqual([]);
  expect(items.flatMap(({ not_compared }: any) => not_compared)).toEqual(['config.secret']);

  const diff = await lead('apply --dry-run', file('second.yaml', manifest('改过的', 'b')));
  expect(diff).toMatch(/- pools: \["a"\]\s+\+ pools: \["b"\]/);
  expect(diff).toMatch(/template, from line 2:\s+- +第二行\s+\+ +改过的\nsame/);

  const hooks = (url: string) => file('hooks.yaml', `subscriptions: [{ id: planned, enabled: false, url: "${url}" }]`);
  await lead('apply', hooks(`${site.url}?token=hush`));
  expect(await lead('apply --dry-run', hooks(`${site.url}?token=hush`))).toContain('? url: a secret');
  expect(await lead('apply --dry-run', hooks('https://hush.new.example/hush'))).toContain(
    '+ url: "*.new.example/[secret]"',
  );
  await site.close();
});

it.concurrent('the package gives a typed client, which works on the real server', async () => {
  const project = join(system.home, 'project');
  for (const part of ['package.json', 'dist/client.js', 'dist/types']) {
    cpSync(join(PROGRAM, '../..', part), join(project, 'node_modules/countersign', part), { recursive: true });
  }
  const example = /```ts\n([^]*?)```/.exec(readFileSync(join(PROGRAM, '../../docs/reference/client.md'), 'utf8'))![1];
  const misuse = `
// @ts-expect-error
export const wrong = (): Promise<{ items: number[] }> => lead.call(listTasks, { query: {} });
declare const process: any;`;
  writeFileSync(join(project, 'main.mts'), example + misuse);
  const run = promisify(execFile);
  await run(join(PROGRAM, '../../node_modules/.bin/tsc'), ['main.mts', '--strict', '--module', 'nodenext'], {
    cwd: project,
  });
  const { token } = await system.actor('bot-7', { kind: 'agent' });
  const env = { COUNTERSIGN_URL: system.url, LEAD_TOKEN: system.token, BOT_TOKEN: token };
  expect((await run(process.execPath, ['main.mjs'], { cwd: project, env })).stdout).toBe('OPS-201 accepted\n');
});
