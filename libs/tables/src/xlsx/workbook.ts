import { posix } from 'node:path';
import { isTimezone } from '@countersign/calendar/zone';
import type { Archive } from './archive.ts';

export interface Style {
  readonly date: { readonly showsTime: boolean; readonly timezone?: string | undefined } | undefined;
  /** A format such as `00000` or `"OPS-"000`, which shows a whole number as a code. */
  readonly code: { readonly before: string; readonly digits: number; readonly after: string } | undefined;
  /** Typed behind an apostrophe: the text is meant exactly as it stands. */
  readonly literal: boolean;
}

/** All that a sheet's cells refer to. */
export interface Workbook {
  readonly sheets: readonly { readonly name: string; readonly path: string; readonly hidden: boolean }[];
  readonly strings: readonly string[];
  readonly styles: readonly Style[];
  /** Days to add to a date: workbooks from old Macs count from 1904. */
  readonly dayShift: number;
}

/** The built-in date formats of ECMA-376, with those of Chinese Excel. */
const DAY_FORMATS = new Set([14, 15, 16, 17, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58]);
const TIME_FORMATS = new Set([18, 19, 20, 21, 22, 32, 33, 34, 35, 45, 46, 47, 55, 56]);
const CODE_FORMAT = /^((?:"[^"]*"|\\.|-)*)(0+)((?:"[^"]*"|\\.|-)*)$/;

export async function readWorkbook(archive: Archive): Promise<Workbook> {
  const paths = new Map<string, string>();
  await archive.read('xl/_rels/workbook.xml.rels', {
    open(_name, { Id = '', Type = '', Target = '' }) {
      const path = posix.resolve('/xl', Target).slice(1);
      paths.set(Id, path).set(posix.basename(Type), path);
    },
  });
  const sheets: Workbook['sheets'][number][] = [];
  let dayShift = 0;
  await archive.read('xl/workbook.xml', {
    open(element, attributes) {
      if (element === 'workbookPr' && isTrue(attributes.date1904)) dayShift = 1462;
      if (element !== 'sheet') return;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
      const { name = '', state = 'visible' } = attributes;
      sheets.push({ name, path: paths.get(id ?? '') ?? name, hidden: state !== 'visible' });
    },
  });
  const [strings, styles] = [paths.get('sharedStrings'), paths.get('styles')];
  return {
    sheets,
    dayShift,
    strings: strings ? await readStrings(archive, strings) : [],
    styles: styles ? await readStyles(archive, styles) : [],
  };
}

/** Gathers the text of a cell or a shared string from its runs, without their phonetic guides. */
export class CellText {
  #text = '';
  #inside = false;
  #inGuide = false;

  open(name: string): void {
    if (name === 'rPh') this.#inGuide = true;
    this.#inside = (name === 't' || name === 'v') && !this.#inGuide;
  }

  text(text: string): void {
    if (this.#inside) this.#text += text;
  }

  close(name: string): void {
    if (name === 'rPh') this.#inGuide = false;
    this.#inside = false;
  }

  take(): string {
    const text = this.#text;
    this.#text = '';
    return text.includes('_x')
      ? text.replace(/_x([\da-fA-F]{4})_/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
      : text;
  }
}

async function readStrings(archive: Archive, path: string): Promise<string[]> {
  const strings: string[] = [];
  const gathered = new CellText();
  await archive.read(path, {
    open: (name) => gathered.open(name),
    text: (text) => gathered.text(text),
    close(name) {
      gathered.close(name);
      if (name === 'si') strings.push(gathered.take());
    },
  });
  return strings;
}

async function readStyles(archive: Archive, path: string): Promise<Style[]> {
  const codes = new Map<string, string>();
  const styles: Style[] = [];
  let inCellStyles = false;
  await archive.read(path, {
    open(name, { numFmtId = '0', formatCode = '', quotePrefix }) {
      if (name === 'numFmt') codes.set(numFmtId, formatCode);
      if (name === 'cellXfs') inCellStyles = true;
      if (name !== 'xf' || !inCellStyles) return;
      const code = codes.get(numFmtId) ?? '';
      styles.push({
        date: dateFormat(Number(numFmtId), code),
        code: codeFormat(code),
        literal: isTrue(quotePrefix),
      });
    },
    close(name) {
      if (name === 'cellXfs') inCellStyles = false;
    },
  });
  return styles;
}

function dateFormat(id: number, code: string): Style['date'] {
  if (!code) return DAY_FORMATS.has(id) || TIME_FORMATS.has(id) ? { showsTime: TIME_FORMATS.has(id) } : undefined;
  const fields = code.replace(/"[^"]*"|\[[^\][]*\]|[\\_*]./g, '');
  if (!/[ymdhs]/i.test(fields)) return undefined;
  const label = /" ?([\w/+-]+)"(?:;@)?$/.exec(code)?.[1];
  return { showsTime: /[hs]/i.test(fields), timezone: label && isTimezone(label) ? label : undefined };
}

function codeFormat(format: string): Style['code'] {
  const [, before = '', zeros, after = ''] = CODE_FORMAT.exec(format) ?? [];
  const shown = (literals: string): string => literals.replace(/"([^"]*)"|\\(.)/g, '$1$2');
  return zeros ? { before: shown(before).trimStart(), digits: zeros.length, after: shown(after).trimEnd() } : undefined;
}

function isTrue(flag: string | undefined): boolean {
  return flag === '1' || flag === 'true';
}
