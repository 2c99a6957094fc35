import { sql, type Transaction } from 'kysely';
import { buildSegment, encodeSegment, SEGMENT_PASSAGES_MAX, type IndexedPassage } from './segment.ts';
import type { KnowledgeTables } from './tables.ts';

type Db = Transaction<KnowledgeTables>;

interface Extent {
  readonly id: number;
  readonly first_passage: number;
  readonly last_passage: number;
  readonly size: number;
  readonly live: number;
}

/**
 * Brings a locked collection's index up to date with its passage table. New passages take in the small segments
 * before them, as carries do in a counter, so segments stay few and a passage is indexed only a few times over.
 */
export async function updateIndex(
  db: Db,
  collection: number,
  added: readonly IndexedPassage[],
  removedIds: readonly number[],
): Promise<void> {
  if (removedIds.length > 0) await markRemoved(db, collection, removedIds);
  const extents = await db
    .selectFrom('knowledge_segment')
    .select(['id', 'first_passage', 'last_passage', 'size', sql<number>`size - jsonb_array_length(removed)`.as('live')])
    .where('collection', '=', collection)
    .orderBy('first_passage')
    .execute();

  const absorbed: Extent[] = [];
  let size = added.length;
  for (const extent of extents.toReversed()) {
    if (extent.live > 2 * size || extent.live + size > SEGMENT_PASSAGES_MAX) break;
    absorbed.unshift(extent);
    size += extent.live;
  }
  await insertSegments(db, collection, [...(await dissolve(db, collection, absorbed)), ...added]);

  const mostlyRemoved = extents.filter((extent) => extent.live < extent.size / 2 && !absorbed.includes(extent));
  for (const extent of mostlyRemoved) await insertSegments(db, collection, await dissolve(db, collection, [extent]));
}

async function markRemoved(db: Db, collection: number, ids: readonly number[]): Promise<void> {
  await sql`
    update knowledge_segment set removed = removed || gone.ids
    from (
      select segment.id, jsonb_agg(passage) as ids
      from knowledge_segment segment
      join unnest(${ids}::bigint[]) passage on passage between first_passage and last_passage
      where collection = ${collection}
      group by segment.id) gone
    where knowledge_segment.id = gone.id`.execute(db);
}

/** Deletes neighbouring segments, and gives the passages that they still held. */
async function dissolve(db: Db, collection: number, extents: readonly Extent[]): Promise<IndexedPassage[]> {
  const [first, last] = [extents[0], extents.at(-1)];
  if (!first || !last) return [];
  await db
    .deleteFrom('knowledge_segment')
    .where(
      'id',
      'in',
      extents.map(({ id }) => id),
    )
    .execute();
  return db
    .selectFrom('knowledge_passage')
    .select(['id', 'title', 'section', 'text'])
    .where('collection', '=', collection)
    .where((where) => where.between('id', first.first_passage, last.last_passage))
    .orderBy('id')
    .execute();
}

async function insertSegments(db: Db, collection: number, passages: readonly IndexedPassage[]): Promise<void> {
  for (let start = 0; start < passages.length; start += SEGMENT_PASSAGES_MAX) {
    const part = passages.slice(start, start + SEGMENT_PASSAGES_MAX);
    const range = { first_passage: part[0]?.id ?? 0, last_passage: part.at(-1)?.id ?? 0 };
    await db
      .insertInto('knowledge_segment')
      .values({ collection, ...range, size: part.length, ...encodeSegment(buildSegment(part)) })
      .execute();
  }
}
