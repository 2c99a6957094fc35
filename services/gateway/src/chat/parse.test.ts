import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse, VERBS } from './parse.ts';

const SEEDED = { seed: 20270104, numRuns: 500 };
const wordsFor = (...verbs: string[]) =>
  VERBS.filter(([verb]) => verbs.includes(verb)).flatMap(([verb, words]) =>
    words.split(' ').map((word) => ({ verb, word })),
  );
const fullWidth = (text: string) => text.replace(/[!-~]/g, (char) => String.fromCharCode(char.charCodeAt(0) + 0xfee0));

describe('a message to the bot', () => {
  it.each([
    [
      '派单 @ou_bob 整理周报，验收人 @li',
      { kind: 'assign', executor: 'ou_bob', acceptor: 'li', title: '整理周报', language: 'zh' },
    ],
    [
      'Assign to @bob: Fix it\nSee logs\ncriteria: tests pass',
      { executor: 'bob', title: 'Fix it', description: 'See logs', criteria: ['tests pass'] },
    ],
    ['派单 #writers 写稿', { pool: 'writers', title: '写稿' }],
    ['派单 整理周报', { kind: 'unclear', lack: 'assignment' }],
    ['退回t12：数据不对', { action: 'return', code: 'T-12', text: '数据不对' }],
    ['T-12 验收不通过 缺图', { action: 'return', code: 'T-12', text: '缺图' }],
    ['OPS-101 通过。', { action: 'accept', code: 'OPS-101' }],
    ['approve review:日报:20270105T010000Z:1', { action: 'accept', code: 'review:日报:20270105T010000Z:1' }],
    ['status 周报1', { kind: 'status', code: '周报1' }],
    ['T-12 到哪了', { kind: 'status', code: 'T-12' }],
    ['T-12 通过了吗', { kind: 'status' }],
    ['提交 T-12 了吗？', { kind: 'status' }],
    ['取消 T-12 了没有？', { kind: 'status' }],
    ['accept T-12?', { kind: 'status' }],
    ['accept T-12 once the tests pass', { kind: 'unclear', lack: 'plain_move' }],
    ['验收标准是什么', { kind: 'unclear', lack: 'verb' }],
    ['submit https://example.com/pr/1', { kind: 'unclear', lack: 'code' }],
  ])('reads %j', (text, expected) => {
    expect(parse(text)).toMatchObject(expected);
  });

  it('is about the ticket that it replies to, unless it names another', () => {
    expect(parse('submit https://example.com/a-1', 'T-1')).toMatchObject({
      code: 'T-1',
      text: 'https://example.com/a-1',
    });
    expect(parse('提交 report-v2.pdf', 'T-1')).toMatchObject({ code: 'T-1', text: 'report-v2.pdf' });
    expect(parse('accept OPS-7', 'T-1')).toMatchObject({ code: 'OPS-7' });
    expect(parse('accept 周报1', 'T-1')).toMatchObject({ kind: 'unclear' });
  });

  it('means the same in any case, width, spacing and order, and keeps its text as typed', () => {
    const spelling = fc.constantFrom(
      (text: string) => text,
      (text: string) => text.toUpperCase(),
      (text: string) => text.toLowerCase(),
      fullWidth,
    );
    const gap = fc.constantFrom(' ', '  ', '\u3000', '\u2005', '\n', '：', ', ');
    const reason = fc.string({ unit: 'grapheme' }).map((text) => `因${text}。`);
    const move = fc.constantFrom(...wordsFor('block', 'submit', 'return', 'cancel'));
    fc.assert(
      fc.property(
        move,
        fc.nat(),
        spelling,
        gap,
        reason,
        fc.boolean(),
        ({ verb, word }, number, spell, space, text, codeFirst) => {
          const head = [spell(word), spell(`T-${number}`)];
          const typed = [...(codeFirst ? head.toReversed() : head), text].join(space);
          expect(parse(typed)).toMatchObject({ kind: 'move', action: verb, code: `T-${number}`, text });
        },
      ),
      SEEDED,
    );
  });

  it('never accepts with words left over, and never throws', () => {
    const piece = fc.oneof(
      fc.constantFrom(...VERBS.flatMap(([, words]) => words.split(' ')), 'T-1', ' ', '@a', '不', '吗', '?', '\n'),
      fc.string({ unit: 'binary', maxLength: 4 }),
    );
    const accepting = fc.constantFrom(...wordsFor('accept'));
    fc.assert(
      fc.property(accepting, fc.array(piece), ({ word }, pieces) => {
        expect(parse(pieces.join(''), 'T-9').kind).toBeTypeOf('string');
        expect(parse(`${word} T-1 ${pieces.join('')}不`).kind).not.toBe('move');
      }),
      SEEDED,
    );
  });
});
