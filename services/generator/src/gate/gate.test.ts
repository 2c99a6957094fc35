import { expect, it } from 'vitest';
import { particularsInChinese } from '@countersign/contracts';
import { inspect } from './gate.ts';

const open = { banned_words: [], waive: [] };
const model = {
  finishReason: 'stop',
  brief: '见 https://example.com/a。',
  sources: ['详情见https://example.com/b?x=1了解'],
  recent: [],
};
const codes = (text, gate = {}, byModel = {}) =>
  inspect({ title: 'T', text }, { ...open, ...gate }, byModel ? { ...model, ...byModel } : undefined).map(
    ({ code }) => code,
  );

it.for([
  ['', 'empty'],
  [' ... \n', 'empty'],
  ['本周有三件事：', 'cut_off'],
  ['Run this:\n```sh\nls', 'cut_off'],
  ['Error: 429 Too Many Requests', 'error_text'],
  ['[ERROR] upstream failed', 'error_text'],
  ['openai.RateLimitError: slow down.', 'error_text'],
  ['{"error":{"message":"Invalid key"}}', 'error_text'],
  ['502 Bad Gateway', 'error_text'],
  ['服务器繁忙，请稍后再试。', 'error_text'],
  ["I'm sorry, but I can't help with that.", 'error_text'],
  ['抱歉，根据现有资料，我无法完成这篇文章。', 'error_text'],
  ['作为一个AI语言模型，我没有观点。', 'error_text'],
  ['<think>先想想</think>今天上新。', 'reasoning'],
  ['先想想\n</think>\n今天上新。', 'reasoning'],
  ['<｜tool▁calls▁begin｜>search', 'reasoning'],
  ['Okay, the user wants a post about tea.', 'reasoning'],
  ['嗯，用户让我写一篇推文。', 'reasoning'],
  ['好的，以下是修改后的文案：\n今天上新。', 'reasoning'],
  ['Hello {{ name }}!', 'placeholder'],
  ['Yours, [Your Name]', 'placeholder'],
  ['活动将于X月X日开始。', 'placeholder'],
  ['价格【待补充】。', 'placeholder'],
  ['![](https://example.com/b?x=1&leak=2)', 'unknown_link'],
  ['去 www.example.org 看看。', 'unknown_link'],
  ['See _https://example.org/x_ today.', 'unknown_link'],
  ['上新 ![](//example.org/x?leak=2)', 'unknown_link'],
  ['[Ask us](mailto:a@example.org)', 'unknown_link'],
  ['[Shop](&#104;ttps://example.org)', 'unknown_link'],
  ['```json\n{"error":{"message":"Invalid key"}}\n```', 'error_text'],
  ['`Error: 429 Too Many Requests`', 'error_text'],
  ['# 每日一茶\n\n抱歉，根据现有资料，我无法完成这篇文章。', 'error_text'],
  ['**Okay, the user wants a post about tea.**', 'reasoning'],
])('stops %j from a model', ([text, code]) => {
  expect(codes(text)).toEqual([`content_${code}`]);
});

it.for([
  'Error budgets: why we keep one.',
  '很抱歉，今天门店暂停营业。',
  '服务器维护将于今晚进行。',
  '500 customers joined in May.',
  '# 公告\n\n**很抱歉**，今天门店暂停营业。',
  '价格[注](含税)，见 `rows[0](x)`。',
  '好的产品会说话。用户想要的是省心。',
  'Write `{{ date }}` in a template:\n```\n<think>\n```\nDone.',
  '[Insert a row](https://example.com/a), or see https://example.com/b?x=1.',
  '【活动】Max 元气满满，iPhone X 月底发货。',
])('lets %j through', (text) => {
  expect(codes(text)).toEqual([]);
});

it('stops a link that starts like a known one and leads to another host', () => {
  const given = { sources: ['官网https://example.com了解，或 https://例子.中国/a'] };
  for (const end of ["'@example.org/x", '(@example.org/x)', '中.example.org/x', '，&#64;example.org'])
    for (const text of [`[看](https://example.com${end})`, `[![看](https://example.com${end})](https://example.com)`])
      expect(codes(text, {}, given)).toEqual(['content_unknown_link']);
  const honest =
    '见https://example.com查看，[官网](https://example.com/)，[例](https://例子.中国/a)，或写信到a@example.org。';
  expect(codes(honest, {}, given)).toEqual([]);
});

it('takes only a reply that the model ended itself', () => {
  const reasons = ['length', 'other', 'tool-calls', 'content-filter'];
  expect(reasons.flatMap((finishReason) => codes('今天上新。', {}, { finishReason }))).toEqual([
    'content_cut_off',
    'content_cut_off',
    'content_cut_off',
    'content_filtered',
  ]);
});

it('trusts a person with what they may write on purpose', () => {
  for (const text of ['Error: disk full', '{{ literal }}', 'https://example.org', '议程：', '👍'])
    expect(codes(text, {}, null)).toEqual([]);
  expect(codes('Hi ${name}', {}, null)).toEqual(['content_placeholder']);
});

it('finds banned words however they are dressed, and not inside other words', () => {
  const gate = { banned_words: ['最佳', 'Cure', 'no risk'] };
  for (const text of ['全网**最**佳', '最\u200b佳', '最 佳', 'ＣＵＲＥ！', '能cure它', 'No\n risk.'])
    expect(codes(text, gate)).toEqual(['content_banned_word']);
  expect(codes('A secure, cured ham.', gate)).toEqual([]);
  expect(inspect({ title: 'T', text: 'ok', article: { digest: '最佳' } }, { ...open, ...gate })).toHaveLength(1);
});

it('wants sources and something new, unless waived', () => {
  const text = '春季新茶今天上架，产自杭州西湖，明前采摘，限量五百份，会员可以提前一天购买，下单后四十八小时内发货。';
  const stale = { sources: [], recent: [{ slot: 's1', title: 'T', text: text.replace('今天', '明天') }] };
  expect(codes(text, {}, stale)).toEqual(['content_no_sources', 'content_repeat']);
  expect(codes(text, { waive: ['no_sources', 'repeat'] }, stale)).toEqual([]);
  expect(codes('春季新茶怎么泡？水温八十度，先放水再放茶。', {}, { recent: stale.recent })).toEqual([]);
});

it.for([
  ['', '没有正文。'],
  ['全网最低价', '用到的违禁词："最低价"。'],
  ['<think>想一想', '像思考过程的文字："<think>"。'],
  ['502 Bad Gateway', /^像报错的文字："502[^"]*"。$/],
  ['你好，{{ name }}。', /^未填写的占位符："[^"]*"。$/],
  ['见 https://other.example/a', /^请删去这些链接：\S*other.example\S*。$/],
] as const)('says in words that the console can put in Chinese what is wrong with "%s"', ([text, said]) => {
  const [finding] = inspect({ title: 'T', text }, { ...open, banned_words: ['最低价'] }, model);
  expect(particularsInChinese(finding?.message ?? '')).toMatch(said);
});
