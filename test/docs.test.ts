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

it('links only to files that exist', () => {
  const docs = readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.md'),
  );
  const broken = ['README.md', 'README.zh-CN.md', ...docs.map((file) => join('docs', file))].flatMap((page) =>
    [
      ...read(page)
        .replace(/```.*?```|`[^`\n]*`/gs, '')
        .matchAll(/\]\((?!https?:|#)([^)#]+)/g),
    ]
      .filter(([, target]) => !existsSync(join(ROOT, dirname(page), target!)))
      .map(([, target]) => `${page} → ${target}`),
  );
  expect(broken).toEqual([]);
});
