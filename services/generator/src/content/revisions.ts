import { hash } from 'node:crypto';
import { sql, type Kysely } from 'kysely';
import type { Revision } from '@countersign/contracts';
import { inKeyOrder, insertRows, rowset, type Columns } from '@countersign/database';
import type { UnitCore } from '@countersign/messaging';
import type { Content, NewRevision, RevisionRow, SlotId, Tables } from '../tables.ts';

export const slotKey = ({ schedule, slot }: SlotId): string => `${schedule}:${slot}`;

const KEY: Columns<NewRevision> = {
  schedule: ['text', ({ schedule }) => schedule],
  slot: ['text', ({ slot }) => slot],
  revision: ['int', ({ revision }) => revision],
};

/** Covers all that a reader can see, and where. */
export function hashContent({ texts }: Content): string {
  const seen = texts.map(({ channels, post: { title, text, article } }) => [
    channels,
    title,
    text,
    article?.cover,
    article?.author,
    article?.digest,
  ]);
  return hash('sha256', JSON.stringify(seen));
}

/** Stores the revisions that are new, and returns by `slotKey` what is stored: a repeat never replaces content. */
export async function storeRevisions(
  { db }: UnitCore,
  revisions: readonly NewRevision[],
): Promise<Map<string, NewRevision>> {
  const stored = new Map(revisions.map((revision) => [slotKey(revision), revision]));
  if (stored.size === 0) return stored;
  const insert = insertRows('revision', inKeyOrder(revisions, slotKey), {
    ...KEY,
    schedule_version: ['int', ({ schedule_version }) => schedule_version],
    content: ['jsonb', ({ content }) => content],
    content_sha256: ['text', ({ content_sha256 }) => content_sha256],
  });
  const inserted = await sql<SlotId>`${insert} on conflict do nothing returning schedule, slot`.execute(db);
  if (inserted.rows.length === stored.size) return stored;

  const isNew = new Set(inserted.rows.map(slotKey));
  const repeats = rowset(
    'repeat',
    revisions.filter((revision) => !isNew.has(slotKey(revision))),
    KEY,
  );
  const earlier =
    await sql<RevisionRow>`select revision.* from revision join ${repeats} using (schedule, slot, revision)`.execute(
      db,
    );
  for (const revision of earlier.rows) stored.set(slotKey(revision), revision);
  return stored;
}

/** Newest first. */
export function revisionsOf(db: Kysely<Tables>, { schedule, slot }: SlotId): Promise<RevisionRow[]> {
  return db
    .selectFrom('revision')
    .selectAll()
    .where((is) => is.and({ schedule, slot }))
    .orderBy('revision', 'desc')
    .execute();
}

export function readRevision(
  db: Kysely<Tables>,
  { schedule, slot, revision }: SlotId & { revision: number },
): Promise<RevisionRow> {
  return db
    .selectFrom('revision')
    .selectAll()
    .where((is) => is.and({ schedule, slot, revision }))
    .executeTakeFirstOrThrow();
}

export function viewRevision({ content, created_at, ...rest }: RevisionRow): Revision {
  return { ...rest, ...content, created_at: created_at.toISOString() };
}

export function passageIdsOf({ texts }: Pick<Content, 'texts'>): string[] {
  return [...new Set(texts.flatMap(({ writing }) => writing?.passages ?? []))];
}
