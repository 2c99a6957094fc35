export type Format = 'csv' | 'xlsx' | 'jsonl';

export type Column = {
  readonly name: string;
  /** Other headers that mean this column. The first Chinese one heads a Chinese export. */
  readonly aliases?: readonly string[];
  readonly required?: boolean;
} & (
  | { readonly type: 'text' | 'list' | 'boolean' }
  /** Prose, which is never split: a list only where it is written as a JSON array. */
  | { readonly type: 'text_or_list' }
  /** `dateOnly` says what a day without a time means: its start (the default), its last second, or an error. */
  | { readonly type: 'time'; readonly dateOnly?: 'start' | 'end' | 'refuse' }
  /** Each value with its aliases. */
  | { readonly type: 'enum'; readonly values: Readonly<Record<string, readonly string[]>> }
);

export type Value = string | string[] | boolean;

/** A time is an ISO instant in UTC. */
type ValueOf<C extends Column> = C extends { type: 'enum'; values: infer Named }
  ? keyof Named & string
  : {
      text: string;
      time: string;
      enum: string;
      list: string[];
      text_or_list: string | string[];
      boolean: boolean;
    }[C['type']];

/** One row, by column name. An empty cell is absent. */
export type Values<Columns extends readonly Column[]> = {
  [C in Columns[number] as C extends { required: true } ? C['name'] : never]: ValueOf<C>;
} & {
  [C in Columns[number] as C extends { required: true } ? never : C['name']]?: ValueOf<C>;
};

/** What is left of a name without letter case, character width, spacing and marks such as a trailing `*`. */
export function fold(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Cf}_*:-]/gu, '');
}

/** Finds the column that a header means. A remark in brackets, as in 标题（必填）, is left aside. */
export function columnFinder(columns: readonly Column[]): (header: string) => Column | undefined {
  const byName = new Map(
    columns.flatMap((column) => [column.name, ...(column.aliases ?? [])].map((name) => [fold(name), column])),
  );
  return (header) => {
    const folded = fold(header);
    return byName.get(folded) ?? byName.get(folded.replace(/\((必填|选填|可选|required|optional)\)$/, ''));
  };
}
