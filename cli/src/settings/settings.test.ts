import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { readSettings } from './read.ts';
import { COMMAND_VARIABLES, SETTINGS } from './schema.ts';

const root = join(import.meta.dirname, '../../..');
const NAMES = [...Object.keys(SETTINGS), ...COMMAND_VARIABLES];

it('names every fault at once, and quotes no value', () => {
  const { faults } = readSettings({
    DATABASE_URL: 'mysql://me:hunter2@db/x',
    COUNTERSIGN_SECRET_KEY: 'hunter2',
    COUNTERSIGN_HOST: 'example.com:80',
    COUNTERSIGN_PORT: '70000',
  });
  expect(faults.map((fault) => fault.split(' must be ')[0])).toEqual([
    'DATABASE_URL',
    'COUNTERSIGN_SECRET_KEY',
    'COUNTERSIGN_HOST',
    'COUNTERSIGN_PORT',
  ]);
  expect(faults.join()).not.toContain('hunter2');
});

it('takes a blank for unset, and warns of a name that it does not know', () => {
  const env = { COUNTERSIGN_PORT: '', COUNTERSIGN_HOST: ' :: ', COUNTERSIGN_PROT: '1', COUNTERSIGN_URL: 'any' };
  expect(readSettings(env)).toMatchObject({
    values: { COUNTERSIGN_PORT: undefined, COUNTERSIGN_HOST: '::' },
    faults: [],
    warnings: [expect.stringContaining('COUNTERSIGN_PROT is not a setting')],
  });
});

it('reads a secret from its file, unless the variable is set', () => {
  const folder = mkdtempSync(join(tmpdir(), 'countersign-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const NATS_URL_FILE = join(folder, 'nats.url');
  expect(readSettings({ NATS_URL_FILE }).faults).toEqual([expect.stringContaining('NATS_URL_FILE names (ENOENT)')]);
  writeFileSync(NATS_URL_FILE, 'nats://a:1, tls://b:2\r\n');
  expect(readSettings({ NATS_URL_FILE })).toMatchObject({ values: { NATS_URL: 'nats://a:1, tls://b:2' }, faults: [] });
  expect(readSettings({ NATS_URL_FILE, NATS_URL: 'nats://c' }).values.NATS_URL).toBe('nats://c');
});

it('knows every variable that the source reads, and the docs list them all', () => {
  const packages = ['libs', 'services'].flatMap((group) =>
    readdirSync(join(root, group)).map((one) => join(group, one)),
  );
  const sources = ['cli', ...packages].flatMap((folder) =>
    readdirSync(join(root, folder, 'src'), { recursive: true, encoding: 'utf8' })
      .filter((file) => /(?<!\.test)\.ts$/.test(file))
      .map((file) => readFileSync(join(root, folder, 'src', file), 'utf8')),
  );
  const reads = /env\.(\w+)|\{([^{}]*)\} = (?:process\.)?env\b|_VARIABLE = '(\w+)'/g;
  const used =
    sources
      .join()
      .match(reads)
      ?.join()
      .match(/\b(COUNTERSIGN|KAFKA)_[A-Z_]+/g) ?? [];
  expect(used).toContain('COUNTERSIGN_HOST');
  expect(used.filter((name) => !NAMES.includes(name))).toEqual([]);
  const docs = readFileSync(join(root, 'docs/reference/configuration.md'), 'utf8');
  expect(NAMES.filter((name) => !docs.includes(`\`${name}\``))).toEqual([]);
});
