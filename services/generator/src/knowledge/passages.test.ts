import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cutIntoPassages, PASSAGE_BYTES_MAX } from './passages.ts';

it('keeps all of a text, in order, in passages that fit', () => {
  const piece = fc.constantFrom(
    '字',
    '𠮷',
    'word',
    ' ',
    '。',
    '. ',
    '\n',
    '\r\n',
    '\n\n',
    '\n# ',
    '\n```\n',
    'x'.repeat(900),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 600, size: 'max' }), (pieces) => {
      const texts = cutIntoPassages(pieces.join('')).map(({ text }) => text);
      expect(texts.join('').replace(/\s/g, '')).toBe(pieces.join('').replace(/\s/g, ''));
      expect(texts.filter((text) => !text || Buffer.byteLength(text) > PASSAGE_BYTES_MAX)).toEqual([]);
    }),
    { seed: 5 },
  );
});

it('cuts evenly, at the ends of sentences', () => {
  const sentence = '这是十个字的一句话。';
  expect(cutIntoPassages(sentence.repeat(52)).map(({ text }) => text)).toEqual([
    sentence.repeat(26),
    sentence.repeat(26),
  ]);
});

it('names the headings above a passage, and takes no comment in code for one', () => {
  const body = 'text '.repeat(50);
  const document = `# Guide\n## Install\n${body}\n\`\`\`sh\n# a comment\n\`\`\`\n### Linux\n${body}\n## Use\n${body}`;
  expect(cutIntoPassages(document).map(({ section }) => section)).toEqual([
    'Guide > Install',
    'Guide > Install > Linux',
    'Guide > Use',
  ]);
});

it('names only the headings that short sections in one passage share', () => {
  const faq = '# 常见问题\n## 退款\n七天内可退。\n## 发票\n下单后三天内开具。';
  expect(cutIntoPassages(faq)).toEqual([{ section: '常见问题', text: faq }]);
});
