import { lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { saveFile } from './save-file.ts';

function folderWithFile() {
  const folder = mkdtempSync(join(tmpdir(), 'countersign-save-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'a.csv');
  writeFileSync(file, 'old', { mode: 0o600 });
  return { folder, file };
}

it('replaces a private file with a private one', async () => {
  const { file } = folderWithFile();
  await saveFile(file, ['new']);
  expect([readFileSync(file, 'utf8'), lstatSync(file).mode & 0o777]).toEqual(['new', 0o600]);
});

it('writes through a link', async () => {
  const { folder, file } = folderWithFile();
  symlinkSync(file, join(folder, 'link'));
  await saveFile(join(folder, 'link'), ['new']);
  expect(readFileSync(file, 'utf8')).toBe('new');
});

it.each([0, 1])('keeps the old file, and nothing else, when the content fails after %i chunks', async (count) => {
  const { folder, file } = folderWithFile();
  async function* failing() {
    yield* Array(count).fill('half');
    throw new Error('The server went away.');
  }
  await expect(saveFile(file, failing())).rejects.toThrow('went away');
  expect([readdirSync(folder), readFileSync(file, 'utf8')]).toEqual([['a.csv'], 'old']);
});

it.each(['no/such.csv', 'a.csv/below', '.'])('says what to check when it cannot write %s', async (name) => {
  const saving = saveFile(join(folderWithFile().folder, name), ['new']);
  await expect(saving).rejects.toMatchObject({ name: 'UsageError', message: expect.stringContaining('Cannot write') });
});
