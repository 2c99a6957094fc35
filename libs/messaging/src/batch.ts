import { isOutage } from './outage.ts';

/**
 * Runs `work` on all items at once. If that fails for a reason other than an outage, it halves the batch until the
 * items at fault stand alone, and hands each of those to `failed`. Order is kept.
 */
export async function isolatingFaults<Item>(
  items: readonly Item[],
  work: (items: readonly Item[]) => Promise<void>,
  failed: (item: Item, error: unknown) => Promise<void> | void,
): Promise<void> {
  const [first] = items;
  if (first === undefined) return;
  try {
    await work(items);
  } catch (error) {
    if (isOutage(error)) throw error;
    if (items.length === 1) return failed(first, error);
    const half = Math.ceil(items.length / 2);
    await isolatingFaults(items.slice(0, half), work, failed);
    await isolatingFaults(items.slice(half), work, failed);
  }
}

export interface BatchLimit<Item> {
  readonly weightMax: number;
  /** Each item weighs 1 when absent. */
  readonly weigh?: (item: Item) => number;
}

/** Removes and returns the longest prefix within the limit, and at least one item. */
export function takeBatch<Item>(queue: Item[], { weightMax, weigh }: BatchLimit<Item>): Item[] {
  let weight = 0;
  const overflow = queue.findIndex((item, index) => (weight += weigh?.(item) ?? 1) > weightMax && index > 0);
  return queue.splice(0, overflow === -1 ? queue.length : overflow);
}

interface Waiter<Item, Result> {
  readonly item: Item;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: unknown) => void;
}

export interface Batching<Item> extends BatchLimit<Item> {
  /** How many batches may run side by side; one when absent. */
  readonly atOnce?: number;
}

/**
 * Group commit: turns a function over many items, which answers in their order, into one over a single item.
 * A batch is whatever arrived while the last one ran, so light load waits for no timer.
 */
export function batched<Item, Result>(
  work: (items: Item[]) => Promise<readonly Result[]>,
  { weightMax, weigh, atOnce = 1 }: Batching<Item> = { weightMax: 500 },
): (item: Item) => Promise<Result> {
  const queue: Waiter<Item, Result>[] = [];
  const limit = { weightMax, weigh: ({ item }: Waiter<Item, Result>): number => weigh?.(item) ?? 1 };
  let running = 0;

  async function settle(waiters: readonly Waiter<Item, Result>[]): Promise<void> {
    const results = await work(waiters.map(({ item }) => item));
    waiters.forEach(({ resolve }, index) => resolve(results[index] as Result));
  }

  async function run(waiters: readonly Waiter<Item, Result>[]): Promise<void> {
    running++;
    await isolatingFaults(waiters, settle, ({ reject }, error) => reject(error)).catch((outage: unknown) => {
      for (const { reject } of waiters) reject(outage);
    });
    running--;
    startBatches();
  }

  function startBatches(): void {
    while (queue.length > 0 && running < atOnce) void run(takeBatch(queue, limit));
  }

  return (item) =>
    new Promise((resolve, reject) => {
      if (queue.push({ item, resolve, reject }) === 1) setImmediate(startBatches);
    });
}
