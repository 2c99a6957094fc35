import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { dingtalkRobot } from '../dingtalk/robot.ts';
import { feishuRobot } from '../feishu/robot.ts';
import { slack } from '../slack/slack.ts';
import { wecomRobot } from '../wecom/robot.ts';
import { PLAIN_TEXT, utf8Bytes } from './dialect.ts';
import { parseLines } from './lines.ts';
import { splitLines } from './split.ts';

const config = { url: 'http://127.0.0.1/hook' };

function payloads(adapter: any, text: string, title = '', keyword?: string): any[] {
  const rendered = adapter.render({ title, text }, { ...config, keyword });
  if (!rendered.ok) throw new Error(rendered.error.code);
  return rendered.payload;
}
const wecom = (...post: [string, string?, string?]): string[] =>
  payloads(wecomRobot, ...post).map((part) => part.markdown.content);
const mrkdwn = (...post: [string, string?]): string[] => payloads(slack, ...post).map((part) => part.text);

describe('conversion', () => {
  const text =
    '## News\n\n**bold** *it* ~~gone~~ `x<y`\nsee [docs](https://e.example/a_(b)?c=1&d=2)\n\n3. three\n   - inner\n\n> quoted\n\n| a | b |\n|---|---|\n| 1 | 2 |';

  it('writes Slack mrkdwn', () => {
    expect(mrkdwn(text, 'Title')).toEqual([
      '*Title*\n*News*\n\n*bold* _it_ ~gone~ `x&lt;y`\nsee <https://e.example/a_(b)?c=1&amp;d=2|docs>\n\n3. three\n  • inner\n\n> quoted\n\n*a* | *b*\n1 | 2',
    ]);
  });

  it('writes WeCom Markdown', () => {
    expect(wecom(text, 'Title')).toEqual([
      '**Title**\n## News\n\n**bold** it ～～gone～～ `x＜y`\nsee [docs](https://e.example/a_%28b%29?c=1&d=2)\n\n3. three\n  • inner\n\n> quoted\n\n**a** | **b**\n1 | 2',
    ]);
  });

  it.each(['尺寸 30*40*50cm', '500ml*12 和 330ml*24', '138****5678、139****1234'])('keeps the stars in %s', (typed) => {
    expect(parseLines(`${typed} *斜* **粗5**`)?.[0]?.spans).toMatchObject([
      { text: `${typed} `, bold: false, italic: false },
      { text: '斜', italic: true },
      { text: ' ' },
      { text: '粗5', bold: true },
    ]);
  });

  it('keeps a link a link inside bold and after an exclamation mark', () => {
    expect(wecom('**详见[链接](https://e.example/)。**')).toEqual(['**详见[链接](https://e.example/)。**']);
    expect(wecom('上新!https://e.example/')).toEqual(['上新!\u200B[https://e.example/](https://e.example/)']);
  });

  it('writes Feishu nodes', () => {
    expect(payloads(feishuRobot, '- see [docs](https://e.example/)', 'Title')[0].content.post.zh_cn).toEqual({
      title: 'Title',
      content: [
        [
          { tag: 'text', text: '• ' },
          { tag: 'text', text: 'see ' },
          { tag: 'a', text: 'docs', href: 'https://e.example/' },
        ],
      ],
    });
  });

  it.each([
    ['bold that ends in Chinese punctuation', '**注意：**今天', '*注意：*今天'],
    ['an address followed by Chinese', '见https://e.example/a，谢谢', '见<https://e.example/a>，谢谢'],
    ['a host followed by Chinese', '见https://e.example查看', '见<https://e.example>查看'],
    ['Chinese in a path', 'https://e.example/a.md茶', '<https://e.example/a.md%E8%8C%B6>'],
    ['a link inside styles', '**see [a](https://e.example/) *b `c`***', '*see <https://e.example/|a> _b `c`_*'],
    ['underscores in an address', 'https://e.example/__init__.py', '<https://e.example/__init__.py>'],
    ['an image', '![chart](https://e.example/c.png)', '<https://e.example/c.png|chart>'],
    ['Windows line ends', 'a\r\nb', 'a\nb'],
    ['lone marks', 'rm *.log; snake_case_name; 2 * 3 * 4; 3~5, 7~9', 'rm *.log; snake_case_name; 2 * 3 * 4; 3~5, 7~9'],
    ['escaped marks', '\\*not bold\\*', '＊not bold＊'],
    ['an empty table cell', '| | b |\n|-|-|\n| | 2 |', ' | *b*\n | 2'],
    ['a fence inside code', '````\n```\n````', '```\n`\u200B``\n```'],
  ])('handles %s', (_name, source, written) => expect(mrkdwn(source)).toEqual([written]));

  it.each([
    '<!channel>',
    '[x](!channel)',
    '[x](@U1)',
    '&lt;!here&gt;',
    '`<@U1>`',
    '```\n<!everyone>\n```',
    '[a> <!channel](https://e.example)',
  ])('mentions nobody on Slack with %j', (source) => expect(mrkdwn(source, source).join()).not.toMatch(/<[!@#]/));

  it.each([
    '<@all>',
    '<*@all*>',
    '&lt;@all>',
    '`<@all>`',
    '[<@all>](https://e.example)',
    'https://e.example/<@all>',
    '<at user_id="all"></at>',
  ])('opens no tag on WeCom, DingTalk or Feishu with %j', (source) => {
    for (const adapter of [wecomRobot, dingtalkRobot, feishuRobot])
      expect(JSON.stringify(payloads(adapter, source, source))).not.toContain('<');
  });
});

describe('splitting', () => {
  it('sends what just fits as one message, and 4,098 bytes as two', () => {
    expect(wecom(`${'测'.repeat(1365)}.`)).toHaveLength(1);
    const parts = wecom('测'.repeat(1366));
    expect(parts.map((part) => part.split('\n')[0])).toEqual(['**(1/2)**', '**(2/2)**']);
    expect(parts.join('').match(/测/g)).toHaveLength(1366);
    expect(Math.max(...parts.map(utf8Bytes))).toBeLessThanOrEqual(4096);
  });

  it.each([
    ['many lines', `${'x'.repeat(40)}\n`.repeat(100)],
    ['one line', `${'x'.repeat(4100)}\n`],
  ])('reopens a code block of %s', (_name, code) => {
    const parts = mrkdwn(`\`\`\`js\n${code}\`\`\``);
    expect(parts).toHaveLength(2);
    for (const part of parts) expect(part).toMatch(/^\*\(\d\/2\)\*\n```\n[x\n]+\n```$/);
    expect(parts.join('').replace(/[^x]/g, '')).toBe(code.replaceAll('\n', ''));
  });

  it('closes bold in each part, and heads each with the keyword and the title', () => {
    const parts = wecom(`**${'字'.repeat(3000)}**`, '日报', '告警');
    expect(parts).toHaveLength(3);
    for (const part of parts) expect(part).toMatch(/^\*\*告警 日报 \(\d\/3\)\*\*\n\*\*字+\*\*$/);
  });

  it('counts JSON escapes where the limit is on the request', () => {
    for (const adapter of [feishuRobot, dingtalkRobot]) {
      const parts = payloads(adapter, '"'.repeat(15_000));
      expect(parts).toHaveLength(2);
      expect(utf8Bytes(JSON.stringify(parts[0]))).toBeLessThanOrEqual(19_900);
    }
  });

  it('cuts a line of links whose labels hold emoji', () => {
    const parts = mrkdwn('[😀😀😀😀](https://e.example/) '.repeat(400));
    expect(parts.join('').match(/\|😀😀😀😀>/g)).toHaveLength(400);
  });

  it('lets a long title flow into the text', () => {
    expect(wecom('end', '题'.repeat(2000)).join('').match(/题/g)).toHaveLength(2000);
  });

  it('keeps every grapheme and link whole, in parts that fit', () => {
    const atoms = ['a', ' ', '测', '。', '👨‍👩‍👧', '🇨🇳', 'e\u0301', '\nb', '\n\nc', '<1', '[l k](https://e.example/p)'];
    const graphemesOf = (text: string) =>
      [...new Intl.Segmenter().segment(text.replace(/\s/g, ''))].map(({ segment }) => segment);
    const property = fc.property(
      fc.array(fc.constantFrom(...atoms), { maxLength: 150, size: 'max' }),
      fc.integer({ min: 40, max: 200 }),
      (picked, room) => {
        const lines = parseLines(`x${picked.join('')}`)!;
        const whole = lines.map((line) => PLAIN_TEXT.write(line)).join('\n');
        const parts = splitLines(lines, PLAIN_TEXT, room, 1000) as string[];
        expect(Math.max(...parts.map(utf8Bytes))).toBeLessThanOrEqual(room);
        expect(parts.flatMap(graphemesOf)).toEqual(graphemesOf(whole));
        expect(parts.join('|').split('l k ( https://e.example/p )')).toHaveLength(whole.split('https:').length);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  it.each([
    ['more than 20 parts', '测'.repeat(30_000), 'content_too_long'],
    ['more than 200,000 characters', ' '.repeat(200_001), 'content_too_long'],
    ['a link longer than a message', `https://e.example/${'a'.repeat(5000)}`, 'content_too_long'],
    ['nesting that the parser would drop', `${'>'.repeat(100)} deep`, 'content_rejected'],
    ['nothing at all', ' \n', 'content_empty'],
  ])('refuses %s', (_name, text, code) => {
    expect(wecomRobot.render({ title: '', text }, config)).toMatchObject({
      ok: false,
      error: { class: 'content', code },
    });
  });
});
