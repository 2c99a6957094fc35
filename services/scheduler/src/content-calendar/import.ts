import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import type { z } from 'zod';
import { explainIssues, importContentCalendar, name, Refusal, scheduleSettings } from '@countersign/contracts';
import { allReadable, listActors, listChannels, spellerOf } from '@countersign/contracts';
import type { Caller, ImportedRow, ScheduleVersion } from '@countersign/contracts';
import { call, serve } from '@countersign/messaging';
import { openTable, type Row } from '@countersign/tables';
import { changeSchedules, type Change, type Edit } from '../change.ts';
import { scheduleChecker, type Settings } from '../check.ts';
import type { Scheduler } from '../tables.ts';
import { COLUMNS, isEntry, refusingFileFaults, ROWS_MAX, type Entry } from './columns.ts';

const CHECKS_AT_ONCE = 100;

type Request = z.output<typeof importContentCalendar.input>['body'];
type Defaults = Pick<Request, 'timezone' | 'channels'> & { readonly owner: string };
type Checked = Omit<ImportedRow, 'outcome'> & { readonly edit?: Edit };

/** Saves every row or none, so that a corrected file can simply be imported again. */
export function serveImport(service: Scheduler): void {
  serve(service, importContentCalendar, async ({ body }, { caller }) => {
    const { read, ignored_headers } = await refusingFileFaults(() => readFile(body));
    const checked = await checkRows(service, await respell(service, caller, read), { ...body, owner: caller.id });
    const edits = checked.flatMap(({ edit }) => edit ?? []);
    const outcomes = await changeSchedules(service, edits, { dryRun: body.dry_run || edits.length < checked.length });
    const items = checked.map(({ edit, ...row }) => reportOf(row, edit && outcomes.get(edit.id)));
    const counts = { created: 0, updated: 0, unchanged: 0, error: 0 };
    for (const { outcome } of items) counts[outcome]++;
    return { saved: !body.dry_run && counts.error === 0, counts, items, ignored_headers };
  });
}

async function readFile(request: Request): Promise<{ read: Row<Entry>[]; ignored_headers: string[] }> {
  const { file, timezone, date_order: dateOrder, sheet } = request;
  const table = await openTable(Buffer.from(file, 'base64'), { columns: COLUMNS, timezone, dateOrder, sheet });
  const read: Row<Entry>[] = [];
  for await (const row of table.rows) {
    if (read.push(row) > ROWS_MAX)
      throw new Refusal(413, 'file_too_large', `The file has over ${ROWS_MAX} rows. Split it.`);
  }
  return { read, ignored_headers: [...table.ignoredHeaders] };
}

async function respell(service: Scheduler, caller: Caller, rows: readonly Row<Entry>[]): Promise<Row<Entry>[]> {
  const [actors, channels] = await Promise.all([
    allReadable((query) => call(service, listActors, { query }, { caller })),
    allReadable((query) => call(service, listChannels, { query }, { caller })),
  ]);
  const spellActor = spellerOf(actors.map(({ id }) => id));
  const spellChannel = spellerOf(channels.map(({ id }) => id));
  return rows.map((row) => {
    if (!row.ok) return row;
    const { values } = row;
    return {
      ...row,
      values: { ...values, owner: spellActor(values.owner), channels: values.channels?.map(spellChannel) },
    };
  });
}

async function checkRows(service: Scheduler, rows: readonly Row<Entry>[], defaults: Defaults): Promise<Checked[]> {
  const check = scheduleChecker(service);
  const firstRows = new Map(rows.flatMap((row) => (row.ok ? [[row.values.id, row.row] as const] : [])).toReversed());
  const saved = await service.db
    .selectFrom('schedule')
    .select(['id', 'settings'])
    .where(sql<boolean>`id = any(${[...firstRows.keys()]})`)
    .execute();
  const stored = new Map(saved.map(({ id, settings }) => [id, settings]));

  async function checkRow(read: Row<Entry>): Promise<Checked> {
    const { row } = read;
    if (!read.ok) return { row, id: null, at: null, errors: read.errors.map(({ message }) => message) };
    const { id, at } = read.values;
    const apply: Edit['apply'] = (before) => settingsOf(read.values, before, defaults);
    try {
      if (firstRows.get(id) !== row) throw invalid(`id: row ${firstRows.get(id)} has "${id}" too. Give each its own.`);
      const before = stored.get(id);
      const settings = settingsOf(read.values, before, defaults);
      // An old row must not stop the import because its channel has since gone.
      if (!isDeepStrictEqual(before, { ...settings, id, version: before?.version })) await check(id, settings);
      return { row, id, at, errors: [], edit: { id, apply } };
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== 400) throw error;
      return { row, id, at, errors: [`Row ${row}: ${error.message}`] };
    }
  }

  const checked: Checked[] = [];
  for (let start = 0; start < rows.length; start += CHECKS_AT_ONCE) {
    checked.push(...(await Promise.all(rows.slice(start, start + CHECKS_AT_ONCE).map(checkRow))));
  }
  return checked;
}

/** What the row does not say stays as it was saved, such as a review. */
function settingsOf(entry: Entry, stored: ScheduleVersion | null | undefined, defaults: Defaults): Settings {
  const badId = name.safeParse(entry.id).error;
  if (badId) throw invalid(`id: ${explainIssues(badId)}.`);
  if (stored && !isEntry(stored)) throw invalid(`id: "${entry.id}" is another kind of schedule. Use another id.`);
  const { id: _id, version: _version, ...kept } = stored ?? {};
  const channels = entry.channels ?? defaults.channels ?? stored?.channels;
  if (!channels?.length) throw invalid('channels: it is empty. Fill it in, or give channels for the whole file.');
  const owner = entry.owner ?? stored?.owner ?? defaults.owner;
  const enabled = entry.enabled ?? stored?.enabled ?? true;
  const { at, title, text: template } = entry;
  const { timezone } = stored ?? defaults;
  const { data, error } = scheduleSettings.safeParse({
    ...kept,
    at,
    timezone,
    title,
    template,
    literal: true,
    channels,
    owner,
  });
  if (error) throw invalid(`${explainIssues(error).replace(/\btemplate:/, 'text:')}.`);
  return { ...data, owner, enabled };
}

function reportOf(row: Omit<Checked, 'edit'>, outcome: Change | Refusal | undefined): ImportedRow {
  if (!outcome) return { ...row, outcome: 'error' };
  if (outcome instanceof Refusal) return { ...row, outcome: 'error', errors: [`Row ${row.row}: ${outcome.message}`] };
  const { before, after } = outcome;
  if (!before.settings) return { ...row, outcome: 'created' };
  return { ...row, outcome: after.version === before.version ? 'unchanged' : 'updated' };
}

function invalid(message: string): Refusal {
  return new Refusal(400, 'invalid_request', message);
}
