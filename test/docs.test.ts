import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { startWecomRobotSimulator } from '@countersign/simulators';
import { PROGRAM, startSystem, until } from './support/index.ts';

const ROOT = join(import.meta.dirname, '..');
const read = (page) => readFileSync(join(ROOT, page), 'utf8');
const commandsIn = (page) =>
  [...read(page).matchAll(/^```sh\n(.*?)^```/gms)].map(([, code]) => code!.replace(/ +#.*/g, ''));

it("runs the README's first ticket, which the Chinese README gives word for word", async () => {
  expect(commandsIn('README.zh-CN.md')).toEqual(commandsIn('README.md'));
  const system = await startSystem();
  onTestFinished(() => system.stop());
  symlinkSync(PROGRAM, join(system.home, 'countersign'));
  const env = {
    ...process.env,
    PATH: `${system.home}:${process.env.PATH}`,
    COUNTERSIGN_URL: system.url,
    COUNTERSIGN_TOKEN: system.token,
  };
  await promisify(execFile)('bash', ['-ec', commandsIn('README.md').at(-1)!], { env, cwd: system.home });
  expect(await system.admin.ticket('OPS-101')).toMatchObject({ status: 'accepted', executor: 'bot-7' });
});

it('runs the examples on tickets, publishing and channels beside the demo', async () => {
  const home = mkdtempSync(join(tmpdir(), 'countersign-'));
  symlinkSync(PROGRAM, join(home, 'countersign'));
  const robot = await startWecomRobotSimulator();
  const env = {
    ...process.env,
    PATH: `${home}:${process.env.PATH}`,
    XDG_DATA_HOME: join(home, 'data'),
    XDG_CONFIG_HOME: join(home, 'config'),
    COUNTERSIGN_URL: undefined,
    COUNTERSIGN_TOKEN: undefined,
    WECOM_ROBOT_URL: robot.url,
  };
  const demo = spawn(process.execPath, [PROGRAM, 'demo'], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const ended = once(demo, 'exit');
  onTestFinished(async () => {
    demo.kill();
    await Promise.all([ended, robot.close()]);
    rmSync(home, { recursive: true });
  });
  let story = '';
  demo.stdout.setEncoding('utf8').on('data', (text) => (story += text));
  await until(() => demo.exitCode !== null || story.includes('The demo is serving'), 150_000);
  expect(demo.exitCode).toBeNull();

  const run = async (script) => (await promisify(execFile)('bash', ['-ec', script], { env, cwd: home })).stdout;
  for (const page of ['tickets', 'publishing', 'channels']) await run(commandsIn(`docs/${page}.md`).join(''));
  expect(await run('countersign task list --status accepted --field task_code')).toContain('FIN-1');
  expect(await run('countersign run list --status success --field proof')).toContain('attested');
  await until(async () => /^(SUCCESS\n){2,}$/.test(await run('countersign run list --schedule brief --field status')));
  expect(await run('countersign run retry-many --since -6h --channel feishu --dry-run')).toBe('Nothing found.\n');
  expect(robot.posts).toHaveLength(1);
}, 300_000);

const withoutBlocks = (page) => read(page).replace(/^```.*?^```/gms, '');
const anchorsIn = (page) =>
  [...withoutBlocks(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading!
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const PAGES = [
  'README.md',
  'README.zh-CN.md',
  'CHANGELOG.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.md'))
    .map((file) => join('docs', file)),
];

const linksIn = (page) =>
  [
    ...withoutBlocks(page)
      .replace(/`[^`\n]*`/g, '')
      .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g),
  ].map(([, path, anchor]) => ({ page, target: path ? join(dirname(page), path) : page, anchor }));

it('links only to files and headings that exist', () => {
  const broken = PAGES.flatMap(linksIn).filter(
    ({ target, anchor }) => !existsSync(join(ROOT, target)) || (anchor && !anchorsIn(target).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

it.each(['README.md', 'README.zh-CN.md'])('lists every page in %s, or in the table of channels', (readme) => {
  const listed = [
    ...linksIn(readme),
    ...linksIn('docs/channels.md').filter(({ target }) => dirname(target) === 'docs/channels'),
  ].map(({ target }) => target);
  expect(PAGES.filter((page) => page !== readme && !listed.includes(page))).toEqual([]);
});
