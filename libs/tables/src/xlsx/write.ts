import { Readable, type PassThrough } from 'node:stream';
import { DAY_MS, instantsShowing, offsetMs } from '@countersign/calendar/zone';
import { ZipFile } from 'yazl';
import { FORMULA_LIKE, quote } from '../cell.ts';
import { ROWS_MAX, TableError } from '../limits.ts';
import { SERIAL_EPOCH_MS, writeTime } from '../time.ts';

export type OutCell = string | Date;

const CELL_CHARS_MAX = 32_767;
/** Before this, Excel's dates are off by its 29 February 1900. */
const FIRST_DATE_MS = Date.UTC(1900, 2, 1);
const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATION = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
/** Positions in `cellXfs`. */
const STYLE = { text: 1, literal: 2, time: 3, header: 4 };

/** A workbook of one sheet. Texts stand in their cells, so that nothing is held in memory. */
export function writeXlsx(headers: readonly string[], batches: AsyncIterable<OutCell[][]>, timezone: string): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream as PassThrough;
  for (const [path, xml] of Object.entries(fixedParts(timezone))) zip.addBuffer(Buffer.from(XML + xml), path);
  const sheet = Readable.from(sheetXml(headers, batches, timezone), { objectMode: false });
  sheet.on('error', (error) => output.destroy(error));
  zip.on('error', (error: Error) => output.destroy(error));
  output.on('close', () => sheet.destroy());
  zip.addReadStream(sheet, 'xl/worksheets/sheet1.xml', { compressionLevel: 3 });
  zip.end();
  return output;
}

async function* sheetXml(
  headers: readonly string[],
  batches: AsyncIterable<OutCell[][]>,
  timezone: string,
): AsyncGenerator<string> {
  const letters = headers.map((_, index) => lettersOf(index));
  let row = 0;
  const rowXml = (cells: readonly OutCell[]): string => {
    if (++row > ROWS_MAX)
      throw new TableError('file_too_large', 'A sheet holds 1,048,576 rows. Export CSV or JSON Lines.');
    return `<row r="${row}">${cells.map((cell, index) => cellXml(cell, `${letters[index]}${row}`, row === 1, timezone)).join('')}</row>`;
  };
  yield `${XML}<worksheet xmlns="${MAIN}"><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>`;
  // Wide enough for a time with its zone, which would otherwise show as ####.
  yield `<cols><col min="1" max="${headers.length}" width="${22 + timezone.length}" customWidth="1"/></cols><sheetData>${rowXml(headers)}`;
  for await (const batch of batches) yield batch.map(rowXml).join('');
  yield '</sheetData></worksheet>';
}

function cellXml(cell: OutCell, reference: string, isHeader: boolean, timezone: string): string {
  if (cell === '') return '';
  if (cell instanceof Date) {
    const wallMs = cell.getTime() + offsetMs(cell.getTime(), timezone);
    // A date cell has no offset to tell the two passes of a repeated hour apart.
    if (wallMs < FIRST_DATE_MS || instantsShowing(wallMs, timezone).length > 1)
      return cellXml(writeTime(cell.getTime(), timezone), reference, isHeader, timezone);
    return `<c r="${reference}" s="${STYLE.time}"><v>${(wallMs - SERIAL_EPOCH_MS) / DAY_MS}</v></c>`;
  }
  if (cell.length > CELL_CHARS_MAX) {
    throw new TableError(
      'file_too_large',
      `Cell ${reference}, ${quote(cell)}, is longer than Excel’s 32,767 characters. Export CSV or JSON Lines.`,
    );
  }
  const style = isHeader ? STYLE.header : FORMULA_LIKE.test(cell) || cell !== cell.trim() ? STYLE.literal : STYLE.text;
  return `<c r="${reference}" s="${style}" t="inlineStr"><is><t xml:space="preserve">${escape(cell)}</t></is></c>`;
}

/** Characters that XML cannot hold take Excel's `_x000D_` form, as does the underscore of text that looks like it. */
function escape(text: string): string {
  return text
    .replace(
      /[^\P{Cc}\t\n]|[\p{Cs}\uFFFE\uFFFF]|_(?=x[\da-fA-F]{4})/gu,
      (char) => `_x${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
    )
    .replace(/[&<>]/g, (char) => `&#${char.charCodeAt(0)};`);
}

function lettersOf(index: number): string {
  return (index < 26 ? '' : lettersOf(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

function fixedParts(timezone: string): Record<string, string> {
  const relations = (targets: Record<string, string>): string =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${Object.entries(targets)
      .map(
        ([type, target], index) => `<Relationship Id="rId${index + 1}" Type="${RELATION}/${type}" Target="${target}"/>`,
      )
      .join('')}</Relationships>`;
  const override = (part: string, type: string): string =>
    `<Override PartName="/xl/${part}.xml" ContentType="${TYPE}.${type}+xml"/>`;
  const xf = (format: number, font = 0, more = ''): string =>
    `<xf numFmtId="${format}" fontId="${font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"${more}/>`;
  const font = '<sz val="11"/><name val="Calibri"/>';
  return {
    '[Content_Types].xml': [
      `<Types xmlns="${SCHEMAS}/package/2006/content-types">`,
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>',
      override('workbook', 'sheet.main'),
      override('worksheets/sheet1', 'worksheet'),
      override('styles', 'styles'),
      '</Types>',
    ].join(''),
    '_rels/.rels': relations({ officeDocument: 'xl/workbook.xml' }),
    'xl/_rels/workbook.xml.rels': relations({ worksheet: 'worksheets/sheet1.xml', styles: 'styles.xml' }),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATION}"><bookViews><workbookView/></bookViews><sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    'xl/styles.xml': [
      `<styleSheet xmlns="${MAIN}">`,
      // The format names the zone: readers see it, and an import from another zone reads the same instants.
      `<numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd\\ hh:mm:ss\\ &quot;${timezone}&quot;"/></numFmts>`,
      `<fonts count="2"><font>${font}</font><font><b/>${font}</font></fonts>`,
      '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>',
      '<borders count="1"><border/></borders><cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>',
      `<cellXfs count="5">${xf(0)}${xf(49)}${xf(0, 0, ' quotePrefix="1"')}${xf(164)}${xf(0, 1)}</cellXfs>`,
      '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
    ].join(''),
  };
}
