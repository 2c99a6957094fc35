import { hash } from 'node:crypto';

export type Random = ReturnType<typeof seeded>;

/** Each use has a stream of its own, so the order of faults does not depend on how fast the workload ran. */
export function seeded(seed: string, use: string) {
  let draws = 0;
  const next = () => hash('sha256', `${seed} ${use} ${draws++}`, 'buffer').readUInt32BE() / 2 ** 32;
  return {
    chance: (probability: number) => next() < probability,
    between: (low: number, high: number) => Math.floor(low + next() * (high - low)),
    pick: <Item>(items: readonly Item[]) => items[Math.floor(next() * items.length)]!,
    shuffle: <Item>(items: readonly Item[]) =>
      items
        .map((item) => ({ item, rank: next() }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ item }) => item),
  };
}
