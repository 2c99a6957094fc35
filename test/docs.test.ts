import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { PROGRAM, startSystem } from './support/index.ts';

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
