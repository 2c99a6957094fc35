import { Readable, Writable } from 'node:stream';
import { expect, it, vi } from 'vitest';
import { printTable } from './table-file.ts';

it.each([
  [true, 'A-1,\uFFFD[2J周报\n'],
  [false, 'A-1,\u001B[2J周报\r\n'],
])('prints a table where isTTY is %s', async (isTTY, expected) => {
  let printed = '';
  const output = new Writable({ write: (chunk, _encoding, done) => ((printed += chunk), done()) });
  const stdout = vi.spyOn(process, 'stdout', 'get').mockReturnValue(Object.assign(output, { isTTY }) as any);
  await printTable(Readable.from(Buffer.from('A-1,\u001B[2J周报\r\n'))).finally(() => stdout.mockRestore());
  expect(printed).toBe(expected);
});
