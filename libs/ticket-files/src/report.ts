import type { ImportRemark, TaskImportReport } from '@countersign/contracts';

const REMARKS_MAX = 1000;

type Outcome = 'created' | 'exists' | 'finished' | 'failed';

/** Counts what became of each row. */
export class Tally {
  readonly counts: Record<Outcome, number> = { created: 0, exists: 0, finished: 0, failed: 0 };
  readonly #kept: Record<ImportRemark['level'], ImportRemark[]> = { error: [], note: [] };
  readonly #onRemark: ((remark: ImportRemark) => void) | undefined;

  constructor(onRemark?: (remark: ImportRemark) => void) {
    this.#onRemark = onRemark;
  }

  get done(): number {
    return Object.values(this.counts).reduce((sum, count) => sum + count);
  }

  add(outcome: Outcome, row: number, task_code: string | null, ...messages: string[]): void {
    this.counts[outcome]++;
    const level = outcome === 'failed' ? 'error' : 'note';
    for (const message of messages) {
      const remark: ImportRemark = { row, task_code, level, message };
      if (this.#kept[level].length < REMARKS_MAX) this.#kept[level].push(remark);
      this.#onRemark?.(remark);
    }
  }

  report(dry_run: boolean, ignoredHeaders: Iterable<string>): TaskImportReport {
    const remarks = [...this.#kept.error, ...this.#kept.note].sort((a, b) => a.row - b.row);
    return { dry_run, rows: this.done, ...this.counts, ignored_headers: [...ignoredHeaders], remarks };
  }
}
