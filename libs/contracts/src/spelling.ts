import type { Page } from './fields.ts';
import { Refusal } from './refusal.ts';

export type ListPage<Item> = (page: { limit: number; cursor?: string }) => Promise<Page<Item>>;
export type Speller = <Name extends string | undefined>(name: Name) => Name | string;

const fold = (name: string): string => name.normalize('NFKC').trim().toLowerCase();

/** Spells a name as it is saved, since a spreadsheet turns `li` into `Li`. One that fits several is left as typed. */
export function spellerOf(names: readonly string[]): Speller {
  const saved = new Map<string, string | undefined>();
  for (const name of new Set(names)) saved.set(fold(name), saved.has(fold(name)) ? undefined : name);
  return (name) => name && (saved.get(fold(name)) ?? name);
}

/** A whole list. It is empty for a token that may write but not read, which then has to spell names exactly. */
export async function allReadable<Item>(list: ListPage<Item>): Promise<Item[]> {
  const items: Item[] = [];
  try {
    for (let cursor: string | null | undefined; cursor !== null;) {
      const page = await list({ limit: 1000, cursor });
      items.push(...page.items);
      cursor = page.next_cursor;
    }
  } catch (error) {
    if (!(error instanceof Refusal && error.code === 'scope_required')) throw error;
  }
  return items;
}
