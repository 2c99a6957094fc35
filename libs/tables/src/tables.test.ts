import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ZipFile } from 'yazl';
import { openTable, writeTable } from './index.ts';

const columns = [
  { name: 'task_code', aliases: ['编号'], type: 'text', required: true },
  { name: 'title', aliases: ['标题'], type: 'text' },
  { name: 'labels', aliases: ['tags', '标签'], type: 'list' },
  { name: 'due_at', aliases: ['截止时间'], type: 'time' },
  { name: 'draft', aliases: ['草稿'], type: 'boolean' },
  { name: 'status', aliases: ['状态'], type: 'enum', values: { in_progress: ['进行中'], accepted: ['已验收'] } },
] as const;
const options = { columns, timezone: 'Asia/Shanghai' };
const NINE = '2027-01-05T01:00:00.000Z';

/** Each row's values, or its messages. */
async function read(file: string | Uint8Array, more = {}): Promise<any[]> {
  const table = await openTable(typeof file === 'string' ? Buffer.from(file) : file, { ...options, ...more });
  const rows = [];
  for await (const row of table.rows)
    rows.push(row.ok ? row.values : row.errors.map(({ message }) => message).join(' '));
  return rows;
}

describe('text files', () => {
  const clean = 'task_code,title,labels,due_at,draft,status\nA-1,周报,a|b,2027-01-05 09:00,true,in_progress\n';
  const values = {
    task_code: 'A-1',
    title: '周报',
    labels: ['a', 'b'],
    due_at: NINE,
    draft: true,
    status: 'in_progress',
  };

  it.each([
    ['a clean file', clean],
    ['a byte order mark and Windows line ends', `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
    ['semicolons', `sep=;\n${clean.replaceAll(',', ';')}`],
    ['UTF-16 with tabs', Buffer.from(`\uFEFF${clean.replaceAll(',', '\t')}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\uFEFF${clean}`, 'utf16le').swap16()],
    ['GB18030', Buffer.from(clean.replace('周报', '\xd6\xdc\xb1\xa8').replace('title', '\xb1\xea\xcc\xe2'), 'latin1')],
    ['a title and empty rows', `Tasks for "January",,\n\n标题\n${clean.replace('\n', '\n,,,\n \n')}\n\n`],
    ['CSV in a Markdown fence', ['```csv', `${clean}\`\`\``].join('\n')],
    ['JSON Lines in a fence, with a comment', ['```json', '// plan', JSON.stringify(values), '```'].join('\r')],
    ['NUL padding', clean.replace('周报', '周报\0\0')],
    ['spaces around cells', clean.replaceAll(',', ' ,\u3000')],
    ['Chinese', '编号*,标题（必填）,标签,截止时间,草稿,状态\nA-1,周报,a、b,2027年1月5日 9:00,是,进行中'],
    [
      'other case and width',
      'Task Code,ＴＩＴＬＥ,Tags,DueAt,Draft,STATUS\nA-1,周报,a；b,２０２７/１/５ ９：００,TRUE,In Progress',
    ],
    ['JSON Lines', `\n${JSON.stringify({ ...values, title: undefined, 标题: '周报' })}\r\n`],
  ])('reads %s', async (_name, file) => expect(await read(file)).toEqual([values]));

  it('numbers rows as a spreadsheet does, names each fault, and reads on', async () => {
    expect(await read('Plan\n编号,标题,状态,草稿\nA,"two\nlines"\n\n,x,lost,maybe\nB,a,b,c,d\nC')).toEqual([
      { task_code: 'A', title: 'two\nlines' },
      expect.stringMatching(
        /^Row 5, task_code: it is empty.*draft: "maybe".*status: "lost" is not one of: in_progress \(进行中\)/,
      ),
      expect.stringContaining('Row 6: it has 5 cells'),
      { task_code: 'C' },
    ]);
    expect(await read('{"task_code":{}}\n{oops\n{"task_code":7}')).toEqual([
      expect.stringContaining('Row 1, task_code: this is nested JSON'),
      expect.stringContaining('Row 2: the line is not JSON'),
      { task_code: '7' },
    ]);
  });

  it('lists the headers that it ignores', async () => {
    expect([...(await openTable(Buffer.from('task_code,titel\nA,b'), options)).ignoredHeaders]).toEqual(['titel']);
  });

  it.each([
    ['an empty file', '', /is empty/],
    ['no header', 'A-1,周报', /None of the first 20 rows/],
    ['a missing column', 'title\nx', /Add task_code \(or 编号\)/],
    ['a column named twice', 'task_code,编号\nA,B', /both mean task_code/],
    ['an unclosed quote', 'task_code\nA\n"B\nC', /Row 3 has a stray or unclosed/],
    ['a stray quote above the header', '"Tasks" for May\ntask_code\nA', /Row 1 has a stray/],
    ['a huge row', `task_code\n${'x'.repeat(2 ** 20 + 9)}`, /Row 2 is larger than 1 MiB/],
    ['a huge line', `{"title":"${'x'.repeat(2 ** 21)}`, /Row 1 is larger than 1 MiB/],
    ['bytes that are no text', Buffer.from('task_code\nA\xff\xff\n', 'latin1'), /CSV UTF-8/],
    // Each of these is also valid GB18030.
    ['Big5', Buffer.from('task_code,title\nA,\xbe\xe3\xb2\x7a\xb6\x67\xb3\xf8\n', 'latin1'), /another encoding/],
    ['Windows-1252', Buffer.from('task_code,title\nA,Bericht für Müller\n', 'latin1'), /another encoding/],
    ['Shift JIS', Buffer.from('task_code,title\nA,\x90\xbf\x8b\x81\x8f\x91\x82\xcc\n', 'latin1'), /another encoding/],
    ['a JSON array', '[{"task_code":"A"}]', /JSON array/],
    ['an old workbook', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /old \.xls/],
    ['a cut-off workbook', 'PK\x03\x04cut', /not a whole XLSX/],
  ])('refuses %s', async (_name, file, message) => {
    await expect(read(file)).rejects.toMatchObject({ name: 'TableError', message: expect.stringMatching(message) });
  });
});

describe('times', () => {
  const time = async (text: string, more = {}) => {
    const [row] = await read(`task_code,due_at\nA,"${text}"`, more);
    return row.due_at ?? row;
  };

  it.each([
    '2027/1/5 9:00',
    '2027.01.05 09:00:00',
    '2027年1月5日 星期二 上午9点',
    '2027年01月05日9时00分00秒',
    '20270105 9:00',
    '2027-01-05T01:00:00Z',
    '2027-01-04T20:00:00.000-05:00',
    '2027-01-05 09:00 GMT+8',
    'Tuesday, January 5th, 2027 9 AM',
    '05-Jan-2027 09:00',
    '46392.375',
  ])('reads %s', async (text) => expect(await time(text)).toBe(NINE));

  it.each([
    ['2027/1/5', {}, '2027-01-04T16:00:00.000Z'],
    ['2027/1/5', { columns: [columns[0], { ...columns[3], dateOnly: 'end' }] }, '2027-01-05T15:59:59.000Z'],
    ['2027/1/5', { columns: [columns[0], { ...columns[3], dateOnly: 'refuse' }] }, 'no time of day'],
    ['2027/1/5 下午3点半', {}, '2027-01-05T07:30:00.000Z'],
    ['1/13/2027 12:00 AM', {}, '2027-01-12T16:00:00.000Z'],
    ['03/04/2027 8:00', { dateOrder: 'dmy' }, '2027-04-03T00:00:00.000Z'],
    ['03/04/2027', {}, '"03/04/2027" is ambiguous: either the day or the month may come first'],
    ['2027-01-05 9:00-10:00', {}, 'may be a span of time'],
    ['2027年1月5日 下午2点-3:30', {}, 'may be a span of time'],
    ['2027-01-05 09:00-05:00', {}, '2027-01-05T14:00:00.000Z'],
    ['2027-01-05 14:00 -0500', {}, '2027-01-05T19:00:00.000Z'],
    ['2027-01-05 13:00-14:00', {}, 'may be a span of time'],
    ['2027-01-05T09:00-10:00', {}, '2027-01-05T19:00:00.000Z'],
    ['1月5日', {}, 'four-digit year'],
    ['2027-02-29', {}, 'not a day of the calendar'],
    ['2027-01-05 25:00', {}, 'time of day'],
    ['2027-01-05 9:00 CST', {}, 'zone that cannot be read'],
    ['2027-03-14 2:30', { timezone: 'America/New_York' }, 'skip 2027-03-14 02:30'],
    ['2027-11-07 1:30', { timezone: 'America/New_York' }, 'twice. Add the offset, as in 2027-11-07T01:30:00-04:00'],
  ])('answers %s (case %#)', async (text, more, expected) => expect(await time(text, more)).toContain(expected));
});

describe('workbooks', () => {
  const header = '<row r="2"><c r="B2" t="s"><v>0</v></c><c t="s"><v>1</v></c></row>';

  function workbook(sheets: string[], properties = ''): Promise<Buffer> {
    const zip = new ZipFile();
    const add = (path: string, xml: string) => zip.addBuffer(Buffer.from(xml), `xl/${path}`);
    const each = (xml: (index: number) => string) => sheets.map((_, index) => xml(index)).join('');
    add(
      'workbook.xml',
      `<workbook><workbookPr ${properties}/>${each((n) => `<sheet name="表${n}" r:id="r${n}"/>`)}</workbook>`,
    );
    add(
      '_rels/workbook.xml.rels',
      `<all><Relationship Type="a/styles" Target="styles.xml"/><Relationship Type="a/sharedStrings" Target="/xl/strings.xml"/>${each((n) => `<Relationship Id="r${n}" Target="${n}.xml"/>`)}</all>`,
    );
    add(
      'strings.xml',
      '<sst><si><r><t>编</t></r><r><t>号 </t></r><rPh><t>bianhao</t></rPh></si><si><t>截止时间</t></si></sst>',
    );
    add(
      'styles.xml',
      '<all><numFmt numFmtId="170" formatCode="0000"/><numFmt numFmtId="171" formatCode="&quot;OPS&quot;\\-000"/><cellXfs><xf/><xf numFmtId="31"/><xf numFmtId="170"/><xf numFmtId="171"/></cellXfs></all>',
    );
    sheets.forEach((rows, n) => add(`${n}.xml`, `<x:worksheet>${rows}</x:worksheet>`));
    zip.end();
    return buffer(zip.outputStream);
  }
  const row = (code: string, due = '') => `<row><c/>${code}${due}</row>`;

  it('reads shared, number and date cells from the sheet that has the columns', async () => {
    const rows = [
      row('<c s="2"><v>7</v></c>', '<c s="1"><v>46392.375</v></c>'),
      row('<c><v>1.10101199003077E+17</v></c>'),
      row('<c t="e"><v>#N/A</v></c>', '<c><f>NOW()</f></c>'),
      row('<c t="str"><f>A1</f><v>B</v></c>', '<c s="1"><v>0.375</v></c>'),
    ];
    expect(await read(await workbook([row('<c t="str"><v>说明</v></c>'), header + rows.join('')]))).toEqual([
      { task_code: '0007', due_at: NINE },
      expect.stringContaining('Row 4, task_code: a number of over 15 digits'),
      expect.stringMatching(/#N\/A.*no stored result/),
      expect.stringContaining('no date'),
    ]);
  });

  it('counts days from 1904 where the workbook says so', async () => {
    const file = await workbook([header + row('<c><v>1</v></c>', '<c s="1"><v>44930.375</v></c>')], 'date1904="1"');
    expect(await read(file)).toEqual([{ task_code: '1', due_at: NINE }]);
  });

  it('counts a bare day number from 1904 too', async () => {
    const file = await workbook([header + row('<c><v>1</v></c>', '<c><v>44930.375</v></c>')], 'date1904="1"');
    expect(await read(file)).toEqual([{ task_code: '1', due_at: NINE }]);
  });

  it('reads a code as its format shows it', async () => {
    expect(await read(await workbook([header + row('<c s="3"><v>8</v></c>')]))).toEqual([{ task_code: 'OPS-008' }]);
  });

  it('gives a merged cell to each of its rows, but not a merged header', async () => {
    const code = (n: number) => `<c><v>${n}</v></c>`;
    const rows = [row(''), row(code(1), '<c s="1"><v>46392.375</v></c>'), row(code(2)), row(''), row(code(3))];
    const merges = ['B1:B2', 'C1:C2', 'C3:C5', 'B4:B5'].map((ref) => `<x:mergeCell ref="${ref}"/>`);
    const heading = row('<c t="s"><v>0</v></c>', '<c t="s"><v>1</v></c>');
    expect(await read(await workbook([heading + rows.join('') + merges.join('')]))).toEqual([
      { task_code: '1', due_at: NINE },
      { task_code: '2', due_at: NINE },
      { task_code: '3' },
    ]);
  });

  it('asks which of two fitting sheets is meant', async () => {
    const file = await workbook([header, header + row('<c><v>2</v></c>')]);
    await expect(read(file)).rejects.toThrow('"表0", "表1"');
    expect(await read(file, { sheet: '表1' })).toEqual([{ task_code: '2' }]);
  });
});

describe.each(['csv', 'xlsx', 'jsonl'] as const)('%s exports', (format) => {
  it('read back unchanged, in any zone and language', async () => {
    const atoms = [
      '=',
      '+',
      '-',
      '@',
      "'",
      '"',
      ',',
      ';',
      '、',
      ' ',
      '\u3000',
      '\t',
      '\r',
      '\n',
      '\x01',
      '<&',
      '_x0041',
      '_',
      '[',
      '007',
      '1E+11',
      '测',
      '😀',
    ];
    const text = fc.array(fc.constantFrom(...atoms), { minLength: 1, maxLength: 5 }).map((picked) => picked.join(''));
    const row = fc.record({
      task_code: text,
      labels: fc.array(text, { minLength: 1, maxLength: 3 }),
      due_at: fc
        .date({ min: new Date(0), max: new Date('2100-01-01'), noInvalidDate: true })
        .map((date) => date.toISOString()),
      draft: fc.boolean(),
      status: fc.constantFrom('in_progress', 'accepted'),
    });
    const repeatedHour = ['05', '06'].map((hour) => ({ task_code: 'A', due_at: `2027-11-07T${hour}:30:00.000Z` }));
    const rows = [...fc.sample(row, { seed: 1, numRuns: 2000 }), ...repeatedHour];
    for (const language of ['en', 'zh'] as const) {
      expect(
        await read(await buffer(writeTable(rows, { format, columns, timezone: 'America/New_York', language }))),
      ).toEqual(rows);
    }
  });

  it('are read from a path', async () => {
    const folder = await mkdtemp(join(tmpdir(), 'tables-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    await writeFile(join(folder, 'file'), writeTable([{ task_code: 'A' }], { ...options, format }));
    const table = await openTable(join(folder, 'file'), options);
    const rows = [];
    for await (const row of table.rows) rows.push(row);
    expect([table.format, rows]).toEqual([
      format,
      [{ ok: true, row: format === 'jsonl' ? 1 : 2, values: { task_code: 'A' } }],
    ]);
  });

  it('fail when their rows do', async () => {
    function* rows() {
      yield { task_code: 'A' };
      throw new Error('connection lost');
    }
    await expect(buffer(writeTable(rows(), { ...options, format }))).rejects.toThrow('connection lost');
  });
});

it('reads long codes in CSV whole, or not at all', async () => {
  expect(await read('task_code;title\n="00123";a\n2.02701E+11;b\n1,23457E+17;c\n')).toEqual([
    { task_code: '00123', title: 'a' },
    expect.stringContaining('Row 3, task_code: "2.02701E+11" is a long number'),
    expect.stringContaining('Row 4, task_code: "1,23457E+17" is a long number'),
  ]);
});

it('writes CSV that Excel reads as UTF-8 and never runs', async () => {
  const file = await buffer(
    writeTable([{ task_code: '=1+1', title: ' @x', labels: ['-a'], due_at: NINE }], {
      ...options,
      format: 'csv',
      language: 'zh',
    }),
  );
  expect(file.toString()).toBe(
    "\uFEFF编号,标题,标签,截止时间,草稿,状态\r\n'=1+1,' @x,'-a,2027-01-05T09:00:00+08:00,,\r\n",
  );
});

it('refuses to write a cell that Excel would cut', async () => {
  await expect(buffer(writeTable([{ title: 'x'.repeat(32_768) }], { ...options, format: 'xlsx' }))).rejects.toThrow(
    'Cell B2',
  );
});
