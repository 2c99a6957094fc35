import fc from 'fast-check';
import { expect, it } from 'vitest';
import { dispatchCommand, receiptCommand, type Caller } from '@countersign/contracts';
import { readCommand } from '../rules/read-command.ts';
import { unpack } from './envelope.ts';

const SEEDED = { seed: 1, numRuns: 1000 };
const sender: Caller = { id: 'erp', kind: 'system', roles: [], pools: [], speaks_for: [], default_acceptor: null };
const text = fc.string({ unit: fc.constantFrom('a', '界', '😀', '\0', '\ud800', '\udc00', ' ', '/', '.', '*', '\n') });
const field = fc.constantFrom(...Object.keys({ ...dispatchCommand.shape, ...receiptCommand.shape }));
const sound = fc.constantFrom<object>(
  { type: 'dispatch', task_code: 'A', title: 't', executor: 'li' },
  { type: 'receipt', task_code: 'A', receipt_id: 'r', action: 'amend', reason: 'r', title: 't' },
);

/** JSON.stringify escapes just those characters that PostgreSQL would refuse, besides other control characters. */
const UNSTORABLE = /\\u(0000|d[89a-f]..)/;

it('makes of a damaged command either one that can be stored, or a refusal that can', () => {
  const outcomes = new Set<string>();
  const value = fc.oneof(text, fc.array(text), fc.dictionary(text, text), fc.jsonValue());
  const property = fc.property(sound, fc.oneof(field, text), value, (command, key, odd) => {
    const read = readCommand({ ...command, [key]: odd }, sender);
    outcomes.add(Object.keys(read).join());
    // A traceparent that is malformed is dropped later.
    const kept = 'command' in read ? { ...read.command, traceparent: undefined } : read.answer;
    expect(JSON.stringify(kept)).not.toMatch(UNSTORABLE);
  });
  fc.assert(property, SEEDED);
  expect(outcomes).toEqual(new Set(['command', 'answer']));
});

it('makes of any bytes either commands or a refusal', () => {
  const cut = fc.tuple(fc.json(), fc.nat(40)).map(([json, end]) => Buffer.from(json).subarray(0, end));
  const property = fc.property(fc.oneof(fc.uint8Array(), cut), (body) => {
    const unpacked = unpack({ broker: 'nats', source: 'erp', body });
    if ('error' in unpacked) expect(unpacked.error.code).toBe('invalid_command');
    else
      for (const value of unpacked.values)
        expect(readCommand(value, sender)).toHaveProperty('answer.outcome', 'refused');
  });
  fc.assert(property, SEEDED);
});
