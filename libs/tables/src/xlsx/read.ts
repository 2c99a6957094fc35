import { quote, type RawRow } from '../cell.ts';
import type { Column } from '../columns.ts';
import { findHeader, isComplete, type Header } from '../header.ts';
import { TableError } from '../limits.ts';
import type { Source } from '../source.ts';
import { Archive } from './archive.ts';
import { fillMerged, readMerges } from './merges.ts';
import { readSheet } from './sheet.ts';
import { readWorkbook } from './workbook.ts';

/** Finds the named sheet, or else the one visible sheet that has the columns. The file is open only while it is read. */
export async function openXlsx(
  source: Source,
  columns: readonly Column[],
  sheetName: string | undefined,
): Promise<{ header: Header | undefined; rows: AsyncIterable<RawRow>; dayShift: number }> {
  const archive = await Archive.open(source);
  try {
    const workbook = await readWorkbook(archive);
    const names = (sheets: readonly { name: string }[]): string => sheets.map(({ name }) => quote(name)).join(', ');
    const sheets = [];
    for (const sheet of workbook.sheets) {
      if (sheetName === undefined ? sheet.hidden : sheet.name !== sheetName) continue;
      sheets.push({ ...sheet, header: await findHeader(readSheet(archive, workbook, sheet.path), columns) });
    }
    const fitting = sheets.filter(({ header }) => isComplete(header, columns));
    if (fitting.length > 1)
      throw new TableError(
        'header_invalid',
        `The sheets ${names(fitting)} all have these columns. Name one, or save it on its own.`,
      );
    const chosen = fitting[0] ?? sheets.toSorted((a, b) => (b.header?.known ?? -1) - (a.header?.known ?? -1))[0];
    if (!chosen)
      throw new TableError('option_invalid', `Name one of the workbook’s sheets: ${names(workbook.sheets)}.`);

    async function* rows(path: string, header: Header | undefined): AsyncGenerator<RawRow> {
      const reopened = await Archive.open(source);
      try {
        const merges = header && (await readMerges(reopened, path, header));
        const stored = readSheet(reopened, workbook, path);
        yield* merges?.size ? fillMerged(stored, merges) : stored;
      } finally {
        reopened.close();
      }
    }
    return { header: chosen.header, rows: rows(chosen.path, chosen.header), dayShift: workbook.dayShift };
  } finally {
    archive.close();
  }
}
