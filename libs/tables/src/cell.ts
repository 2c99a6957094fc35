/** Why a cell has no value. The message completes "Row 3, column due_at: …". */
export class Problem {
  readonly message: string;

  constructor(message: string) {
    this.message = message;
  }
}

/** A spreadsheet's date cell: a clock reading, given as if in UTC. */
export class DateCell {
  readonly wallMs: number;
  readonly showsTime: boolean;
  /** The zone that the cell's format names, as it does in our exports. */
  readonly timezone: string | undefined;

  constructor(wallMs: number, showsTime: boolean, timezone?: string) {
    this.wallMs = wallMs;
    this.showsTime = showsTime;
    this.timezone = timezone;
  }
}

/** A cell as its file holds it, before its column's type is applied. */
export type Cell = string | number | boolean | string[] | DateCell | Problem | undefined;

export interface RawRow {
  /** As a spreadsheet numbers it, from 1. */
  readonly row: number;
  readonly cells: readonly Cell[];
}

export function isEmpty(cell: Cell): cell is undefined | '' {
  return cell === undefined || cell === '';
}

/** A value, short enough for a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60).toWellFormed()}…` : text);
}

/** Text that a spreadsheet would run, also behind the apostrophes that would be taken for our guard. */
export const FORMULA_LIKE = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
