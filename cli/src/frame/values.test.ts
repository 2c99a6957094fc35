import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { dueTime, postTime, time } from './values.ts';

it('reads "now" as a time', () => {
  const [before, now] = [Date.now(), Date.parse(time('now'))];
  expect(now).toBeGreaterThanOrEqual(before);
  expect(now).toBeLessThanOrEqual(Date.now());
});

it.each(['+999999999w', '2027-02-30', 'tomorrow', '36000'])('says how to write a time in place of %s', (text) => {
  expect(() => time(text)).toThrow('To count from now, give +2h');
});

it.each([
  ['Asia/Shanghai', '2027年1月8日 下午3点', '2027-01-08T07:00:00.000Z'],
  ['Asia/Shanghai', '2027/1/8 15：00 ', '2027-01-08T07:00:00.000Z'],
  ['Asia/Shanghai', '2027-01-08T15:00Z', '2027-01-08T15:00:00.000Z'],
  ['CST-8', '2027-01-08 15:00', '2027-01-08T07:00:00.000Z'],
  ['', '2027-01-08 15:00', '2027-01-08T15:00:00.000Z'],
])('with TZ=%s reads %s', (zone, typed, meant) => {
  const script = `import('${new URL('values.ts', import.meta.url)}').then(({ time }) => console.log(time('${typed}')))`;
  const env = { ...process.env, TZ: zone };
  expect(execFileSync(process.execPath, ['--import', 'tsx', '-e', script], { env }).toString().trim()).toBe(meant);
});

it('takes a day as its start, as its end for work that is due, and not for a post', () => {
  expect(new Date(time('2027-01-08'))).toEqual(new Date(2027, 0, 8));
  expect(new Date(dueTime('2027-01-08'))).toEqual(new Date(2027, 0, 8, 23, 59, 59));
  expect(() => postTime('2027-01-08')).toThrow('The date has no time of day');
});
