import { spawn, type ChildProcess } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { connect, createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { killProcess, PROGRAM, startSystem, until, type System } from './support/index.ts';

let system: System;
const workers: ChildProcess[] = [];

beforeAll(async () => {
  system = await startSystem();
});
afterAll(async () => {
  await Promise.all(workers.map(killProcess));
  await system.stop();
});

type Actor = { token: string };
const sh = (script: string) => ['--', 'sh', '-c', script];
const agent = (id: string, pools: string[] = []) => system.actor(id, { kind: 'agent', pools });
const dispatch = (task_code: string, more: object) =>
  system.admin.ok('POST', '/v1/tasks', { task_code, title: task_code, ...more });
const work = ({ token }: Actor, ...args: string[]) => system.cli(['work', ...args], { COUNTERSIGN_TOKEN: token });
const actionsOf = async (code: string) =>
  (await system.admin.ticket(code)).events.map(({ action }: any) => action).join(' ');
const lastEvent = async (code: string) => (await system.admin.ticket(code)).events.at(-1);

function startWorker({ token }: Actor, ...args: string[]) {
  const env = { ...process.env, COUNTERSIGN_URL: system.url, COUNTERSIGN_TOKEN: token };
  const child = spawn(process.execPath, [PROGRAM, 'work', ...args], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  workers.push(child);
  let [said, complaints] = ['', ''];
  child.stderr.on('data', (chunk) => (complaints += chunk));
  child.stdout.on('data', (chunk) => (said += chunk));
  return Object.assign(child, { said: () => said, complaints: () => complaints });
}

/** A command that starts a child of its own and waits; `ended` is true once that child is gone. */
function sleeper(name: string) {
  const file = join(system.home, `${name}.pid`);
  const pid = () => Number(readFileSync(file, 'utf8'));
  const ended = () => !existsSync(`/proc/${pid()}`) || /\) Z /.test(readFileSync(`/proc/${pid()}/stat`, 'utf8'));
  return { command: sh(`sleep 600 & echo $! > ${file}; wait`), started: () => until(pid), ended: () => until(ended) };
}

describe.concurrent('countersign work', () => {
  it('submits output and files, and redoes a ticket that a test suite returned', async () => {
    const [coder, ci] = await Promise.all([agent('coder'), agent('ci')]);
    await dispatch('fix', { executor: 'coder', acceptor: 'ci', criteria: ['答案是 42'] });
    const solve = sh(`if grep -q 'wanted 42'; then n=42; else n=41; fi
      mkdir "$COUNTERSIGN_OUTPUT_DIR/out"; echo $n > "$COUNTERSIGN_OUTPUT_DIR/out/答案.txt"; echo "wrote $n"
      touch "$COUNTERSIGN_OUTPUT_DIR/out/空"`);
    const suite = sh(`[ -f "$COUNTERSIGN_EVIDENCE_DIR/out/空" ] &&
      grep -q 42 "$COUNTERSIGN_EVIDENCE_DIR/out/答案.txt" || { echo 'wanted 42' >&2; exit 1; }`);
    const both = [startWorker(coder, ...solve), startWorker(ci, '--accept', ...suite)];

    await until(() => both[1]!.said().includes('fix accepted'));
    expect(await actionsOf('fix')).toBe('dispatch start submit return start submit accept');
    const { events } = await system.admin.ticket('fix');
    expect(events[3].reason).toBe('sh … exited with status 1.\nwanted 42');
    expect(events[5].evidence).toMatchObject([
      { kind: 'command', exit_code: 0, excerpt: 'wrote 42' },
      { kind: 'upload', name: 'stdout.txt' },
      { kind: 'file', name: 'out/空', sha256: hash('sha256', '') },
      { kind: 'upload', name: 'out/答案.txt' },
    ]);
    for (const worker of both) worker.kill('SIGTERM');
    expect(await Promise.all(both.map((worker) => once(worker, 'exit')))).toEqual([
      [0, null],
      [0, null],
    ]);
  });

  it('is connected by the two commands in the docs', async () => {
    const docs = readFileSync(join(PROGRAM, '../../docs/reference/agents.md'), 'utf8');
    const commands = [...docs.matchAll(/```sh\n([^]*?)```/g)]
      .map(([, block]) => block!)
      .find((block) => block.includes(' work '))!;
    expect(commands.trim().split('\n')).toHaveLength(2);
    await dispatch('documented', { pool: 'writers' });
    const script = `countersign() { "${process.execPath}" "${PROGRAM}" "$@"; }\n${commands.replace(/ -- .*/, ' --once -- cat')}`;
    const env = { ...process.env, COUNTERSIGN_URL: system.url, COUNTERSIGN_TOKEN: system.token };
    expect(await once(spawn('bash', ['-c', script], { env, stdio: 'ignore' }), 'exit')).toEqual([0, null]);
    expect(await lastEvent('documented')).toMatchObject({ action: 'submit', actor: 'writer-2' });
  });

  it('passes ticket text as text, and keeps its token and the options out of sight', async () => {
    const marker = join(system.home, 'ran');
    const title = `$(touch ${marker}); \`touch ${marker}\` "'`;
    const bot = await agent('echoer');
    await dispatch(`$(touch ${marker})`, { title, executor: 'echoer' });
    await work(bot, '--once', ...sh('cat; echo "token=$COUNTERSIGN_TOKEN."'), '--key=hunter2');
    const [{ excerpt, command }] = (await lastEvent(`$(touch ${marker})`)).evidence;
    expect(excerpt).toContain(title);
    expect(excerpt).toContain('token=.');
    expect(command).toBe('sh …');
    expect(existsSync(marker)).toBe(false);
  });

  it.each([['mcp'], ['work', '--drain', '--', 'true']])("lends %s no one's login", async (name, ...rest) => {
    expect(await system.cli([name, '--data-dir', system.dataDir, ...rest], { COUNTERSIGN_TOKEN: '' })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("the agent's own token"),
    });
  });

  it("gives its command no way in, even from the admin's shell, but leaves it a database of its own", async () => {
    const { token } = await agent('nosy');
    const config = join(system.home, 'config');
    mkdirSync(join(config, 'countersign'), { recursive: true });
    writeFileSync(join(config, 'countersign/login.json'), JSON.stringify({ url: system.url, token: system.token }));
    const script = `echo "[$DATABASE_URL$NATS_URL$COUNTERSIGN_ADMIN_TOKEN]"; "${process.execPath}" "${PROGRAM}" whoami 2>&1; :`;
    async function printed(code: string, DATABASE_URL: string) {
      await dispatch(code, { executor: 'nosy' });
      await system.cli(['work', '--data-dir', system.dataDir, '--once', ...sh(script)], {
        COUNTERSIGN_TOKEN: token,
        COUNTERSIGN_ADMIN_TOKEN: system.token,
        XDG_CONFIG_HOME: config,
        NATS_URL: system.nats_url,
        DATABASE_URL,
      });
      return (await lastEvent(code)).evidence[0].excerpt;
    }
    expect(await printed('nosy-1', system.database_url)).toMatch(/^\[\]\n.*has no login/);
    expect(await printed('nosy-2', 'postgres:///shop')).toContain('[postgres:///shop]');
  });

  it.each([
    ['blanks', [], 'echo x > "$COUNTERSIGN_OUTPUT_DIR/ "', 'its name is blank'],
    ['fails', [], 'printf "\\033[31mno\\0 quota\\n" >&2; exit 3', 'exited with status 3.\nno\uFFFD quota'],
    ['overruns', ['--timeout', '1'], 'sleep 600', 'ran for over 1 s'],
    ['links', [], 'ln -s "$COUNTERSIGN_TASK_FILE" "$COUNTERSIGN_OUTPUT_DIR/a"', '"a" in its output folder is a link'],
    ['litters', [], 'cd "$COUNTERSIGN_OUTPUT_DIR"; touch $(seq 19)', 'over 18 files'],
  ])('blocks the ticket when the command %s', async (id, options, script, reason) => {
    const bot = await agent(id);
    await dispatch(id, { executor: id });
    expect((await work(bot, '--once', ...options, ...sh(script))).code).toBe(1);
    expect(await lastEvent(id)).toMatchObject({ action: 'block', reason: expect.stringContaining(reason) });
  });

  it('does not block a whole pool with a broken command', async () => {
    const bot = await agent('broken', ['fragile']);
    for (const n of [1, 2, 3]) await dispatch(`fragile-${n}`, { pool: 'fragile' });
    expect(await work(bot, '--', 'no-such-program')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Cannot run'),
    });
    expect(await actionsOf('fragile-1')).toBe('dispatch start release');
    expect((await work(bot, '--max-failures', '2', '--', 'false')).code).toBe(1);
    expect((await system.admin.get('/v1/tasks?pool=fragile&status=dispatched')).items).toHaveLength(1);
    expect((await work(bot, '--pool', 'other', '--', 'true')).stderr).toContain('not in the pool other');
  });

  it('keeps its lease through long work, and through an amendment', async () => {
    const bot = await agent('slow');
    const go = join(system.home, 'go');
    await dispatch('long', { executor: 'slow' });
    const done = work(bot, '--once', '--lease', '9', ...sh(`until [ -e ${go} ]; do sleep 0.2; done`));
    const first = await until(async () => (await system.admin.ticket('long')).lease_expires_at);
    await system.admin.act('long', 'amend', { title: 'Longer', reason: 'Clearer' });
    await until(() => Date.now() > Date.parse(first) + 2000);
    writeFileSync(go, '');
    expect((await done).code).toBe(0);
    expect(await actionsOf('long')).toBe('dispatch start amend submit');
  });

  it('claims again when the answer to a claim is lost until its lease has ended', async () => {
    const { token } = await agent('unlucky');
    await dispatch('late', { executor: 'unlucky' });
    let isLost = false;
    const proxy = createServer((worker) => {
      const server = connect(Number(new URL(system.url).port), '127.0.0.1');
      for (const socket of [worker, server]) socket.on('error', () => worker.destroy());
      worker.pipe(server).on('data', (answer: Buffer) => {
        if (isLost || !(isLost = answer.includes('"late"'))) return void worker.write(answer);
        void until(async () => (await actionsOf('late')).endsWith('release')).then(() => worker.destroy());
      });
    }).unref();
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const env = {
      COUNTERSIGN_TOKEN: token,
      COUNTERSIGN_URL: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    };
    const { stdout, stderr } = await system.cli(['work', '--once', '--lease', '5s', '--', 'true'], env);
    proxy.close();
    expect(stdout, stderr).toBe('late submitted\n');
    expect(await actionsOf('late')).toBe('dispatch start release start submit');
  });

  it('stops the command when the ticket is cancelled', async () => {
    const [bot, job] = [await agent('overtaken'), sleeper('cancelled')];
    await dispatch('cancelled', { executor: 'overtaken' });
    const done = work(bot, '--once', '--lease', '9', ...job.command);
    await job.started();
    await system.admin.act('cancelled', 'cancel', { reason: 'Not needed' });
    expect((await done).stdout).toContain('cancelled lost');
    await job.ended();
  });

  it.each([
    ['SIGINT', 'SIGINT'],
    ['SIGKILL', 'ledger'],
  ] as const)('leaves no command and no held ticket after %s', async (signal, releasedBy) => {
    const [bot, job] = [await agent(signal), sleeper(signal)];
    await dispatch(signal, { executor: signal });
    const worker = startWorker(bot, '--lease', '9', ...job.command);
    await job.started();
    worker.kill(signal);
    await job.ended();
    await until(async () => (await actionsOf(signal)) === 'dispatch start release');
    expect((await lastEvent(signal)).actor).toBe(releasedBy);
  });

  it("keeps an executor's file names inside the acceptor's folder", async () => {
    const [author, checker] = await Promise.all([agent('author'), agent('checker')]);
    await dispatch('names', { executor: 'author', acceptor: 'checker' });
    const { sha256 } = await author.ok('POST', '/v1/evidence', 'content');
    await author.act('names', 'start');
    await author.act('names', 'submit', {
      evidence: ['../up', 'a', 'a', 'a/b'].map((name) => ({ kind: 'upload', name, sha256 })),
    });
    await work(
      checker,
      '--accept',
      '--drain',
      ...sh('cd "$COUNTERSIGN_EVIDENCE_DIR"; find . -type f | wc -l; [ ! -e ../up ]'),
    );
    expect(await lastEvent('names')).toMatchObject({ action: 'accept', evidence: [{ excerpt: '4' }, {}] });
  });
});

it('finishes its ticket when the server restarts under it', async () => {
  const bot = await agent('patient');
  const [began, go] = [join(system.home, 'began'), join(system.home, 'go-on')];
  await dispatch('restart', { executor: 'patient' });
  const worker = startWorker(
    bot,
    '--once',
    '--lease',
    '5m',
    ...sh(`touch ${began}; until [ -e ${go} ]; do sleep 0.2; done; echo done`),
  );
  await until(() => existsSync(began));
  const services = system.stack.services[0]!;
  await services.kill();
  writeFileSync(go, '');
  await until(() => worker.complaints().includes('Trying again'));
  await services.start();
  await until(() => worker.said() === 'restart submitted\n');
  expect(await actionsOf('restart')).toBe('dispatch start submit');
});

it('drains 1,000 tickets with twenty workers while some are killed, and accepts each once', async () => {
  const bots = await Promise.all([0, 1, 2, 3].map((n) => agent(`crew-${n}`, ['crew'])));
  const judge = await agent('crew-judge');
  const codes = Array.from({ length: 1000 }, (_, n) => `crew-${n}`);
  await system.admin.ok(
    'POST',
    '/v1/commands',
    codes.map((task_code) => ({ type: 'dispatch', task_code, title: 'Echo', pool: 'crew', acceptor: 'crew-judge' })),
  );
  const options = ['--pool', 'crew', '--lease', '15'];
  const echo = 'echo "$COUNTERSIGN_TASK_CODE"';
  // Six of them are killed by their own command, and so with a ticket in hand for certain.
  const crew = Array.from({ length: 20 }, (_, n) => {
    const tally = join(system.home, `tally-${n}`);
    const doom = `echo >> ${tally}; [ $(wc -l < ${tally}) -le ${n} ] || kill -9 $PPID; `;
    return startWorker(bots[n % 4]!, ...options, ...sh(n < 6 ? doom + echo : echo));
  });
  // Two more die at whatever point they have reached.
  for (const victim of crew.slice(6, 8)) {
    await until(() => victim.said().split('\n').length > 3, 120_000);
    await killProcess(victim);
  }

  // The acceptor follows the feed, and sends each verdict twice at once.
  const outputs: Record<string, string> = {};
  let cursor = '0';
  await until(async () => {
    const page = await judge.get(`/v1/events?actions=submit&limit=1000&cursor=${cursor}`);
    const submissions = page.items.map(({ data }: any) => data).filter(({ actor }: any) => actor.startsWith('crew-'));
    const accept = (receipt_id: string) =>
      submissions.map(({ task_code, seq: expected_seq }: any) => ({
        type: 'receipt',
        task_code,
        receipt_id,
        action: 'accept',
        expected_seq,
      }));
    await Promise.all(['one', 'other'].map((id) => judge.ok('POST', '/v1/commands', accept(id))));
    for (const { task_code, evidence } of submissions) outputs[task_code] = evidence[1]?.sha256;
    cursor = page.next_cursor;
    return Object.keys(outputs).length === codes.length;
  }, 400_000);
  expect(outputs).toEqual(Object.fromEntries(codes.map((code) => [code, hash('sha256', `${code}\n`)])));
  const counts = await system.sql(
    `select e.action, count(*)::int as events, count(distinct e.task_id)::int as tickets
     from ledger.task_event e join ledger.task t on t.id = e.task_id where t.task_code like 'crew-%' group by 1`,
  );
  const count = Object.fromEntries(counts.map(({ action, ...rest }) => [action, rest]));
  expect(count.submit).toEqual({ events: 1000, tickets: 1000 });
  expect(count.accept).toEqual({ events: 1000, tickets: 1000 });
  expect(count.release.events).toBeGreaterThanOrEqual(6);
  expect(crew.filter(({ signalCode }) => signalCode === 'SIGKILL')).toHaveLength(8);
  expect((await system.cli(['verify'])).code).toBe(0);
}, 600_000);
