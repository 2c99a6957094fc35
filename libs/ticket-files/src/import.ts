import { hash } from 'node:crypto';
import { batchesOf } from '@countersign/client';
import { allReadable, Refusal, spellerOf, type Answer, type DispatchCommand } from '@countersign/contracts';
import type { Caller, ImportRemark, ListPage, Speller, TaskImportReport } from '@countersign/contracts';
import { openTable, type ReadOptions, type Row } from '@countersign/tables';
import { IMPORTED, type RowValues } from './columns.ts';
import { explained } from './errors.ts';
import { blockersFirst } from './order.ts';
import { Tally } from './report.ts';
import { readRow } from './row.ts';

type Actor = Pick<Caller, 'id' | 'pools'>;

export interface ImportOptions extends Omit<ReadOptions<typeof IMPORTED>, 'columns'> {
  readonly dryRun: boolean;
  /** Applies the dispatches in order or, in a dry run, only checks them. */
  readonly send: (commands: DispatchCommand[]) => Promise<Answer[]>;
  readonly listActors: ListPage<Actor>;
  readonly onRemark?: (remark: ImportRemark) => void;
  readonly onProgress?: (done: number, total: number) => void;
}

interface Pending {
  readonly row: number;
  readonly command: DispatchCommand;
  readonly note?: string;
}

/** Dispatches a file's rows. A bad row fails alone, and importing the file again adds only what is missing. */
export async function importTickets(source: string | Uint8Array, options: ImportOptions): Promise<TaskImportReport> {
  const open = (): ReturnType<typeof openTable<typeof IMPORTED>> =>
    openTable(source, { ...options, columns: IMPORTED });
  try {
    // Read once without effect, so that a file which turns out to be unreadable imports nothing.
    let total = 0;
    for await (const _row of (await open()).rows) total++;
    if (total === 0) throw new Refusal(400, 'file_empty', 'The file has no rows under its header. Add a ticket.');

    const { rows, ignoredHeaders } = await open();
    const run = new Import(options, total, await allReadable(options.listActors));
    await run.dispatch(rows);
    return run.tally.report(options.dryRun, ignoredHeaders);
  } catch (error) {
    throw explained(error);
  }
}

class Import {
  readonly tally: Tally;
  readonly #options: ImportOptions;
  readonly #total: number;
  readonly #spellActor: Speller;
  readonly #spellPool: Speller;
  /** Where each code was first seen, and with what content. */
  readonly #seen = new Map<string, { row: number; digest: string }>();
  /** Tickets of the file that the ledger may lack, and that need hold up no other: done ones, and those of a dry run. */
  readonly #excused = new Set<string>();

  constructor(options: ImportOptions, total: number, actors: readonly Actor[]) {
    this.#spellActor = spellerOf(actors.map(({ id }) => id));
    this.#spellPool = spellerOf(actors.flatMap(({ pools }) => pools));
    this.tally = new Tally(options.onRemark);
    this.#options = options;
    this.#total = total;
  }

  async dispatch(rows: AsyncIterable<Row<RowValues>>): Promise<void> {
    // A blocker may stand further down, so the rows that have one go last.
    const blocked: Pending[] = [];
    for await (const batch of batchesOf(this.#unblocked(rows, blocked))) await this.#send(batch, false);
    for await (const batch of batchesOf(blockersFirst(blocked))) await this.#send(batch, true);
  }

  async *#unblocked(rows: AsyncIterable<Row<RowValues>>, blocked: Pending[]): AsyncGenerator<Pending> {
    for await (const line of rows) {
      const pending = this.#read(line);
      if (pending?.command.blocked_by) blocked.push(pending);
      else if (pending) yield pending;
    }
  }

  /** Undefined for a row that is settled without the ledger. */
  #read(line: Row<RowValues>): Pending | undefined {
    const { row } = line;
    if (!line.ok) {
      this.tally.add('failed', row, null, ...line.errors.map(({ message }) => message));
      return undefined;
    }
    const { task_code, status, executor, acceptor, pool } = line.values;
    const digest = hash('sha256', JSON.stringify(line.values), 'base64').slice(0, 12);
    const first = this.#seen.get(task_code);
    if (!first) this.#seen.set(task_code, { row, digest });
    const reading = readRow({
      ...line.values,
      executor: this.#spellActor(executor),
      acceptor: this.#spellActor(acceptor),
      pool: this.#spellPool(pool),
    });

    if (first && first.digest !== digest) {
      this.#fail(row, task_code, `row ${first.row} has this task_code too, with other content. Give each its own.`);
    } else if (reading.kind === 'invalid') this.#fail(row, task_code, reading.message);
    else if (reading.kind === 'finished') {
      if (status !== 'cancelled') this.#excused.add(task_code);
      this.tally.add('finished', row, task_code);
    } else if (first) this.tally.add('exists', row, task_code, `Row ${row}: it repeats row ${first.row}.`);
    else return { row, command: reading.command, note: reading.note };
    return undefined;
  }

  async #send(batch: readonly Pending[], mayExcuse: boolean): Promise<void> {
    const answers = await this.#options.send(batch.map(({ command }) => command));
    const again: Pending[] = [];
    batch.forEach((pending, index) => {
      const answer = answers[index] as Answer;
      if (mayExcuse && answer.error?.code === 'unknown_blocker') again.push(pending);
      else this.#count(pending, answer);
    });
    if (again.length > 0)
      await this.#send(
        again.map((pending) => this.#withoutExcused(pending)),
        false,
      );
    this.#options.onProgress?.(this.tally.done, this.#total);
  }

  #withoutExcused(pending: Pending): Pending {
    const blocked_by = pending.command.blocked_by?.filter((code) => !this.#excused.has(code));
    return { ...pending, command: { ...pending.command, blocked_by } };
  }

  #count(
    { row, command: { task_code, blocked_by = [] }, note }: Pending,
    { outcome, error, differs = [] }: Answer,
  ): void {
    // A draft may have been dispatched since, and an earlier import may have left out a blocker that was done.
    const mayDiffer = blocked_by.some((code) => this.#excused.has(code)) ? ['draft', 'blocked_by'] : ['draft'];
    const fields = differs.filter((field) => !mayDiffer.includes(field));
    if (error) this.#fail(row, task_code, error.message);
    else if (fields.length > 0) {
      const cause = `${task_code} was dispatched before with another ${fields.join(', ')}. An import changes no ticket: amend it, or use a new task_code.`;
      this.#fail(row, task_code, cause);
    } else if (outcome === 'exists') this.tally.add('exists', row, task_code);
    else {
      if (this.#options.dryRun) this.#excused.add(task_code);
      this.tally.add('created', row, task_code, ...(note ? [`Row ${row}: ${note}`] : []));
    }
  }

  #fail(row: number, code: string, cause: string): void {
    this.tally.add('failed', row, code, `Row ${row}: ${cause}`);
  }
}
