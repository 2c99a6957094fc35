import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { afterAll, expect, it } from 'vitest';
import { ZipFile } from 'yazl';
import { addFiles } from './add.ts';

const home = mkdtempSync(join(tmpdir(), 'countersign-'));
afterAll(() => rmSync(home, { recursive: true }));

async function add(files: Record<string, string | Buffer>) {
  const folder = join(mkdtempSync(join(home, 'case-')), 'docs');
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const batches: any[][] = [];
  const report = await addFiles([folder], { save: async (documents) => (batches.push(documents), { items: [] }) });
  const failures = Object.fromEntries(report.failures.map(({ path, reason }) => [basename(path), reason]));
  return { ...report, batches, saved: batches.flat(), failures };
}

/** In a standard Chinese font that is not embedded, as office software writes them. */
function pdf(...pages: string[]) {
  const font =
    '<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]>>';
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, n) => `${3 + 2 * n} 0 R`).join(' ')}]>>`,
  ];
  for (const text of pages) {
    const content = `BT /F 12 Tf 50 700 Td <${Buffer.from(text, 'utf16le').swap16().toString('hex')}> Tj ET`;
    objects.push(
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F ${font}>>>>/Contents ${objects.length + 2} 0 R>>`,
      `<</Length ${content.length}>>stream\n${content}\nendstream`,
    );
  }
  return `%PDF-1.4\n${objects.map((body, n) => `${n + 1} 0 obj\n${body}\nendobj\n`).join('')}trailer<</Root 1 0 R>>\n%%EOF`;
}

function docx(body: string) {
  const zip = new ZipFile();
  const xml = `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`;
  zip.addBuffer(Buffer.from(xml), 'word/document.xml');
  zip.end();
  return buffer(zip.outputStream);
}

it('reads each format in a folder, and passes over what is no document', async () => {
  const paragraph = (text, style = 'Normal') =>
    `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr><w:r><w:t>${text}</w:t></w:r></w:p>`;
  const { saved, failures, warnings, ignored } = await add({
    'a.MD': '---\r\ntitle: "退款"\r\n---\r\n七天内可退。\r\n',
    'b.html': '<title>价格</title><script>x()</script><nav>首页</nav><h2>会员</h2><table><tr><td>月费<td>10 元</table>',
    'c.pdf': pdf('年假有十天。', ''),
    '制度/d.docx': await docx(paragraph('报销', 'Heading1') + paragraph('凭发票报销。')),
    'logo.png': 'x',
    '~$d.docx': 'x',
    '.git/HEAD.md': 'x',
  });
  expect(failures).toEqual({});
  expect(saved).toEqual([
    { id: 'docs/a.MD', title: '退款', text: '七天内可退。' },
    { id: 'docs/b.html', title: '价格', text: '## 会员\n\n月费 | 10 元' },
    { id: 'docs/c.pdf', title: 'c', text: '年假有十天。' },
    { id: 'docs/制度/d.docx', title: '报销', text: '# 报销\n\n凭发票报销。' },
  ]);
  expect(warnings).toEqual([expect.stringContaining('No text on page 2')]);
  expect(ignored.map((path) => basename(path))).toEqual(['logo.png']);
});

it('reads text as Windows saves it', async () => {
  const { saved } = await add({
    'bom.txt': '\ufeff退款政策',
    'gbk.txt': Buffer.from('cdcbbfeed5feb2df', 'hex'),
    'utf16.txt': Buffer.from('\ufeff退款政策', 'utf16le'),
  });
  expect(saved.map(({ text }) => text)).toEqual(['退款政策', '退款政策', '退款政策']);
});

it('says what to do with each file that it cannot read, and saves the rest', async () => {
  const { saved, failures } = await add({
    'ok.txt': 'fine',
    'empty.txt': '\n',
    'old.doc': 'x',
    'fake.docx': 'x',
    'fake.pdf': 'x',
    'scan.pdf': pdf(''),
    'long.txt': 'x'.repeat(2_000_001),
  });
  expect(saved).toHaveLength(1);
  expect(failures).toEqual({
    'empty.txt': 'It holds no text.',
    'old.doc': expect.stringContaining('Save it as .docx'),
    'fake.docx': expect.stringContaining('not a Word document'),
    'fake.pdf': expect.stringContaining('not a PDF'),
    'scan.pdf': expect.stringContaining('OCR'),
    'long.txt': expect.stringContaining('Split it'),
  });
});

it('sends a large folder in requests that the server takes', async () => {
  const { batches } = await add(
    Object.fromEntries(
      Array.from({ length: 1002 }, (_, n) => [`${n + 1000}.txt`, n === 1001 ? 'x'.repeat(2_000_000) : 'x']),
    ),
  );
  expect(batches.map(({ length }) => length)).toEqual([1000, 1, 1]);
});
