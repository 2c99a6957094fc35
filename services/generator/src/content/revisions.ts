import { hash } from 'node:crypto';
import { sql } from 'kysely';
import type { RunSpec } from '@countersign/contracts';
import { inKeyOrder, insertRows, rowset, type Columns } from '@countersign/database';
import type { UnitCore } from '@countersign/messaging';
import type { Revision } from './tables.ts';

export const slotKey = ({ schedule, slot }: Pick<RunSpec, 'schedule' | 'slot'>): string => `${schedule}:${slot}`;

const KEY: Columns<Revision> = {
  schedule: ['text', ({ schedule }) => schedule],
  slot: ['text', ({ slot }) => slot],
  revision: ['int', ({ revision }) => revision],
};

export function firstRevision(
  { schedule, slot, schedule_version }: RunSpec,
  { title, text }: Pick<Revision, 'title' | 'text'>,
): Revision {
  const content_sha256 = hash('sha256', JSON.stringify([title, text]));
  return { schedule, slot, schedule_version, revision: 1, title, text, content_sha256 };
}

/** Stores the revisions that are new, and returns by `slotKey` what is stored: a repeat never replaces content. */
export async function storeRevisions({ db }: UnitCore, revisions: readonly Revision[]): Promise<Map<string, Revision>> {
  const stored = new Map(revisions.map((revision) => [slotKey(revision), revision]));
  const insert = insertRows('revision', inKeyOrder(revisions, slotKey), {
    ...KEY,
    schedule_version: ['int', ({ schedule_version }) => schedule_version],
    title: ['text', ({ title }) => title],
    text: ['text', ({ text }) => text],
    content_sha256: ['text', ({ content_sha256 }) => content_sha256],
  });
  const inserted = await sql<Revision>`${insert} on conflict do nothing returning schedule, slot`.execute(db);
  if (inserted.rows.length === stored.size) return stored;

  const isNew = new Set(inserted.rows.map(slotKey));
  const repeats = rowset(
    'repeat',
    revisions.filter((revision) => !isNew.has(slotKey(revision))),
    KEY,
  );
  const earlier =
    await sql<Revision>`select revision.* from revision join ${repeats} using (schedule, slot, revision)`.execute(db);
  for (const revision of earlier.rows) stored.set(slotKey(revision), revision);
  return stored;
}
