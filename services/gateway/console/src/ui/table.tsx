import type { MouseEvent, ReactNode } from 'react';
import { Link } from 'wouter';
import type { Listing } from '../data/api.ts';
import { t } from '../text/language.ts';
import { Button } from './button.tsx';
import { Loaded } from './page.tsx';

/** `main` takes the spare width and leads to the row's page. On a phone, `minor` is hidden and `figure` is labelled. */
export type Column<Row> = readonly [
  head: string,
  cell: (row: Row) => ReactNode,
  kind?: 'main' | 'minor' | 'figure' | 'wrap' | 'buttons',
];

interface TableProps<Row> {
  columns: readonly Column<Row>[];
  keyOf: (row: Row, index: number) => string | number;
  href?: (row: Row) => string;
}

export function Table<Row>({ rows, columns, keyOf, href }: TableProps<Row> & { rows: readonly Row[] }): ReactNode {
  return (
    <div className="table">
      <table>
        <thead>
          <tr>
            {columns.map(([head, , kind]) => (
              <th key={head} className={kind} scope="col">
                <span className={kind === 'buttons' ? 'unseen' : undefined}>{head}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={keyOf(row, index)} onClick={href && openRow} className={href && 'opens'}>
              {columns.map(([head, cell, kind]) => (
                <td key={head} className={kind} data-head={head}>
                  {kind === 'main' && href ? (
                    <Link href={href(row)} data-row>
                      {cell(row)}
                    </Link>
                  ) : (
                    cell(row)
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function openRow({ target, currentTarget }: MouseEvent<HTMLElement>): void {
  // React also passes on clicks from a row's dialog, which is outside it in the document.
  const isOnRow = currentTarget.contains(target as Node) && !(target as Element).closest('a, button, input, summary');
  if (isOnRow && !getSelection()?.toString()) currentTarget.querySelector<HTMLElement>('[data-row]')?.click();
}

export function List<Row>({
  from,
  empty,
  ...table
}: TableProps<Row> & { from: Listing<Row>; empty: ReactNode }): ReactNode {
  return (
    <Loaded from={from}>
      {(rows) => (
        <>
          {rows.length > 0 ? <Table rows={rows} {...table} /> : empty}
          <More from={from} />
        </>
      )}
    </Loaded>
  );
}

export function More({ from }: { from: Listing<unknown> }): ReactNode {
  return (
    from.more && (
      <Button tone="quiet" className="more" onClick={from.more}>
        {t('Show more', '显示更多')}
      </Button>
    )
  );
}
