import { COMMANDS_PER_ARRAY_MAX } from '@countersign/contracts';

/** At three bytes a character, this stays under the gateway's limit on a body. */
const BATCH_CHARS = 2_000_000;

/** Cuts a run of any length into arrays that each fit a request. */
export async function* batchesOf<Item>(items: Iterable<Item> | AsyncIterable<Item>): AsyncGenerator<Item[]> {
  let batch: Item[] = [];
  let chars = 0;
  for await (const item of items) {
    batch.push(item);
    chars += JSON.stringify(item).length;
    if (batch.length < COMMANDS_PER_ARRAY_MAX && chars < BATCH_CHARS) continue;
    yield batch;
    [batch, chars] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
