import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { describeCause } from './causes.ts';

const ROOT = join(import.meta.dirname, '../../../..');
const FOLDERS = [
  'libs/channels',
  ...['scheduler', 'generator', 'dispatcher', 'confirmer'].map((name) => `services/${name}`),
];
/** A literal `reason_code`, or a row of a channel's table of causes. */
const CODE = /reason_code: '(\w+)'|^ {2}(\w+): \[\s*'(?:retry|config|quota|content)'/gm;

it('has words for every cause that the channels and the services name', () => {
  const sources = FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder, 'src'), { recursive: true, encoding: 'utf8' })
      .filter((file) => /(?<!\.test)\.ts$/.test(file))
      .map((file) => readFileSync(join(ROOT, folder, 'src', file), 'utf8')),
  );
  const codes = new Set(Array.from(sources.join('\n').matchAll(CODE), ([, literal, row]) => literal ?? row));
  expect(codes.size).toBeGreaterThan(40);
  expect([...codes].filter((code) => !describeCause(code))).toEqual([]);
});
