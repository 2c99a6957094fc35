import { expect, it } from 'vitest';
import { cell, table } from './output.ts';
import { plainJson } from './plain.ts';

it('fits a table to the terminal by cutting its text, and never a code or a time', () => {
  const code = 'run:morning-brief:blog';
  const rows = [[code, '很长的中文标题'.repeat(5), '2027-01-05T01:00:00.000Z']];
  const [head, row] = table(['code', 'title', 'at'], rows, 60).split('\n');
  expect(row).toMatch(new RegExp(`^${code}  很长的中文标题…  2027-01-0\\d \\d\\d:\\d\\d:00$`));
  expect(head!.indexOf('AT')).toBe(41);
});

it.each([
  ['（v2）整理周报，核对发票', '（v2）整理… '],
  ['👨‍👩‍👧🇨🇳😀😀😀😀😀', '👨‍👩‍👧🇨🇳😀😀😀… '],
  ['a𠀀𠀀𠀀𠀀𠀀𠀀𠀀', 'a𠀀𠀀𠀀𠀀𠀀…'],
])('cuts %s between characters, and keeps the next column in line', (text, shown) => {
  expect(table(['a', 'b', 'c'], [['1', text, '2']], 18).split('\n')[1]).toBe(`1  ${shown}  2`);
});

it.each(['2027-13-45T00:00:00Z', '2027-02-30T00:00:00Z'])('shows %s, which is no time, as typed', (text) => {
  expect(cell(text)).toBe(text);
});

it('writes JSON that reads back the same and cannot steer a terminal', () => {
  const title = '\u001B[2J\u009B2J\u202E\u2028';
  expect(plainJson({ title })).toMatch(/^[!-~]+$/);
  expect(JSON.parse(plainJson({ title }))).toEqual({ title });
});
