import stringWidth from 'string-width';
import { expect, it } from 'vitest';
import { table } from './output.ts';

it('fits a table to the terminal by cutting its text, and never a code or a time', () => {
  const code = 'run:morning-brief:blog';
  const rows = [[code, '很长的中文标题'.repeat(5), '2027-01-05T01:00:00.000Z']];
  const [head, row] = table(['code', 'title', 'at'], rows, 60).split('\n');
  expect(row).toMatch(new RegExp(`^${code}  很长的中文标题…  2027-01-0\\d \\d\\d:\\d\\d:00$`));
  expect([stringWidth(row!), head!.indexOf('AT')]).toEqual([60, 41]);
});
