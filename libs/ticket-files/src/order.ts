import type { DispatchCommand } from '@countersign/contracts';

/** Puts each ticket after those of the list that block it. The members of a cycle come last, for the ledger to refuse. */
export function blockersFirst<Row extends { readonly command: DispatchCommand }>(rows: readonly Row[]): Row[] {
  const waitingFor = new Map<string, Row[]>(rows.map(({ command }) => [command.task_code, []]));
  const unmet = new Map<Row, number>();
  for (const row of rows) {
    const lists = (row.command.blocked_by ?? [])
      .map((code) => waitingFor.get(code))
      .filter((list) => list !== undefined);
    for (const list of lists) list.push(row);
    unmet.set(row, lists.length);
  }
  const ordered = new Set(rows.filter((row) => unmet.get(row) === 0));
  // A set's iterator also reaches what is added on the way.
  for (const { command } of ordered) {
    for (const row of waitingFor.get(command.task_code) ?? []) {
      unmet.set(row, (unmet.get(row) ?? 0) - 1);
      if (unmet.get(row) === 0) ordered.add(row);
    }
  }
  return [...new Set([...ordered, ...rows])];
}
