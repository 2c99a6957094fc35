import { expect, it } from 'vitest';
import { z } from 'zod';
import { explainIssues, instant } from './fields.ts';

const readers = [instant, z.compile(instant, { strict: true })];

it.each([
  '2027-01-05T01:00:00Z',
  '2027-01-05T01:00Z',
  '2027-01-05T09:00+08:00',
  '2027-01-05T09:00:00.000+0800',
  '2027-01-04T21:30:00-0330',
  '2027-01-05 09:00:00+08:00',
  '2027-01-05 09:00:00+08',
  '2027-01-05T09:00:00 08:00',
])('reads the time %s', (typed) => {
  for (const reader of readers) expect(reader.parse(typed)).toBe('2027-01-05T01:00:00.000Z');
});

it.each(['', '2027-01-05', '2027-01-05 09:00', '2027-01-05 09:00 10:00', '2027-02-30T09:00Z'])(
  'says how to write a time in place of "%s"',
  (typed) => {
    for (const reader of readers)
      expect(explainIssues(reader.safeParse(typed).error!)).toBe(
        'must be an ISO 8601 time with a zone, such as 2027-01-05T09:00:00+08:00',
      );
  },
);

it('says that it is the body that is missing', () => {
  expect(explainIssues(z.object({ body: z.object({}) }).safeParse({}).error!)).toBe('body: is required');
});
