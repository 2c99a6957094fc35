import { expect, it } from 'vitest';
import { describeTicket, evidenceLines } from './describe.ts';

it('leaves out evidence_ref only where an item says the same', () => {
  const url = 'https://example.com/pr/12';
  const linesFor = (evidence_ref) => evidenceLines({ evidence_ref, evidence: [{ kind: 'link', url }] } as any);
  expect(linesFor(url)).toEqual([url]);
  expect(linesFor('https://example.com/pr/1')).toEqual(['https://example.com/pr/1', url]);
});

it('offers no move in which the code reads as an option', () => {
  const ticket = { task_code: '--json', title: 'x', seq: 1, events: [], next_moves: ['start'] };
  expect(describeTicket(ticket as any, [])).toContain('countersign task start --seq 1 -- --json');
});
