import { expect, it } from 'vitest';
import { feishuRobot } from '../feishu/robot.ts';
import { articleHtml } from '../wechat/html.ts';
import { WECOM_MARKDOWN } from '../wecom/markdown.ts';
import { PLAIN_TEXT } from './dialect.ts';
import { parseLines, targetsIn } from './lines.ts';

const html = (text: string) => articleHtml(text, { styled: false })!.html.replace(/<\/?section>/g, '');
const chat = (text: string, dialect = PLAIN_TEXT) =>
  parseLines(text)!
    .map((line) => dialect.write(line))
    .join('\n');

it.each([
  '中奖：张*、李*、王*明、赵**、钱**。',
  '*限量，2盒*3袋*5克，长*宽*高',
  '^_^ 和 ^_^ (*^_^*) -_- -_-',
  '欢迎光临~~今天有新品哦~~',
  '~~~欢迎光临~~~\n正文',
  '[注]: 价格含税',
  '[^1]: 来源：国家统计局',
  '>100元包邮',
  '2**8 和 2**16',
  '第一行\n======',
  '\u3000\u3000缩进\n\u3000\u3000#话题# 1、甲',
])('keeps %j as typed', (typed) => {
  expect(chat(typed)).toBe(typed);
  expect(html(typed)).toBe(`<p>${typed.replaceAll('>', '&gt;').replaceAll('\n', '<br>')}</p>`);
});

it.each([
  [
    '载于*Nature*杂志，**注意：**后文',
    '<p>载于<em>Nature</em>杂志，<strong>注意：</strong>后文</p>',
    '载于Nature杂志，注意：后文',
  ],
  ['    春天**来了**', '<p>春天<strong>来了</strong></p>', '春天来了'],
  ['    a **b**', '<pre>a **b**</pre>', 'a **b**'],
  ['    a*b*c # 积', '<pre>a*b*c # 积</pre>', 'a*b*c # 积'],
  ['**Q1**2027，**地点**北京', '<p><strong>Q1</strong>2027，<strong>地点</strong>北京</p>', 'Q12027，地点北京'],
  ['*+1* *-5%*', '<p><em>+1</em> <em>-5%</em></p>', '+1 -5%'],
  ['特价\n---', '<p>特价</p><hr>', '特价\n\n————————'],
  ['[玫瑰](送你)', '<p>玫瑰 (送你)</p>', '玫瑰 (送你)'],
  ['1. 甲\n1. 乙', '<ol><li>甲</li><li>乙</li></ol>', '1. 甲\n2. 乙'],
  ['2. 亚\n1. 冠', '<ol start="2"><li>亚</li></ol><ol start="1"><li>冠</li></ol>', '2. 亚\n1. 冠'],
  [
    '|品|价|\n|-|-|\n|甲<br>`<br>`|9|赠|',
    '<table><thead><tr><th>品</th><th>价</th></tr></thead><tbody><tr><td>甲<br><code>&lt;br&gt;</code></td><td>9 | 赠</td></tr></tbody></table>',
    '品 | 价\n甲 ＜br> | 9 | 赠',
  ],
])('converts %j', (typed, article, message) => {
  expect(html(typed)).toBe(article);
  expect(chat(typed)).toBe(message);
});

it('finds a link that only a site with standard Markdown would make', () => {
  expect(targetsIn('[a](https://a.example/) [b]\n\n[b]: //b.example/')).toEqual(['https://a.example/', '//b.example/']);
});

it('keeps an old price apart from the new one where nothing can be struck out', () => {
  const text = '现价~~199~~99元';
  expect(html(text)).toBe('<p>现价<s>199</s>99元</p>');
  for (const dialect of [PLAIN_TEXT, WECOM_MARKDOWN]) expect(chat(text, dialect)).toBe('现价～～199～～99元');
  const { payload }: any = feishuRobot.render({ title: '', text }, { url: 'http://127.0.0.1/hook' });
  expect(payload[0].content.post.zh_cn.content[0].map((node) => node.text).join('')).toBe('现价～～199～～99元');
});
