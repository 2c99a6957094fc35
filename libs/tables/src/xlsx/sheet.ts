import { DateCell, Problem, type Cell, type RawRow } from '../cell.ts';
import { ROW_SIZE_MAX, rowTooLarge, SHEET_BYTES_MAX } from '../limits.ts';
import { wallOfSerial } from '../time.ts';
import type { Archive } from './archive.ts';
import { CellText, type Workbook } from './workbook.ts';

const COLUMNS_MAX = 16_384;
/** The day after 9999-12-31. */
const SERIAL_END = 2_958_466;

export async function* readSheet(archive: Archive, workbook: Workbook, path: string): AsyncGenerator<RawRow> {
  const ready: RawRow[] = [];
  const gathered = new CellText();
  let cells: Cell[] = [];
  let attributes: Partial<Record<string, string>> = {};
  let [row, column, rowSize] = [0, -1, 0];
  let hasFormula = false;
  const chunks = archive.scan(path, SHEET_BYTES_MAX, {
    open(name, given) {
      gathered.open(name);
      if (name === 'row') [row, column, rowSize, cells] = [Number(given.r) || row + 1, -1, 0, []];
      else if (name === 'c')
        [attributes, column, hasFormula] = [given, given.r ? columnOf(given.r) : column + 1, false];
      else if (name === 'f') hasFormula = true;
    },
    text(text) {
      if ((rowSize += text.length) > ROW_SIZE_MAX) throw rowTooLarge(row);
      gathered.text(text);
    },
    close(name) {
      gathered.close(name);
      if (name === 'row') ready.push({ row, cells });
      if (name !== 'c') return;
      if (!(column >= 0 && column < COLUMNS_MAX)) throw new Error(`a cell outside the sheet in row ${row}`);
      const cell = cellOf(gathered.take(), attributes, hasFormula, workbook);
      if (cell !== undefined) cells[column] = cell;
    },
  });
  for await (const _ of chunks) yield* ready.splice(0);
}

function cellOf(
  value: string,
  { t: type = 'n', s }: Partial<Record<string, string>>,
  hasFormula: boolean,
  workbook: Workbook,
): Cell {
  if (value === '') {
    return hasFormula && type !== 'str'
      ? new Problem('the formula has no stored result. Open the file in Excel and save it.')
      : undefined;
  }
  if (type === 'e') return new Problem(`the cell shows the error ${value}. Correct its formula.`);
  if (type === 'b') return value === '1' || value === 'true';
  const style = workbook.styles[Number(s ?? 0)];
  if (type !== 'n') {
    const text = type === 's' ? workbook.strings[Number(value)] : value;
    if (text === undefined) throw new Error(`no shared string ${value}`);
    return style?.literal ? text : text.trim();
  }
  const number = Number(value);
  if (Number.isNaN(number)) return value;
  if (style?.date && number >= 0 && number < SERIAL_END) {
    return new DateCell(
      wallOfSerial(number < 1 ? number : number + workbook.dayShift),
      style.date.showsTime,
      style.date.timezone,
    );
  }
  const code = style?.code;
  return code && /^\d{1,15}$/.test(value) ? code.before + value.padStart(code.digits, '0') + code.after : number;
}

/** The index of the column in a reference such as `AB12`. */
export function columnOf(reference: string): number {
  let number = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) number = number * 26 + reference.charCodeAt(at) - 64;
  return number - 1;
}
