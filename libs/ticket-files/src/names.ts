import { Refusal, type Page } from '@countersign/contracts';

export type ListActors = (page: { limit: number; cursor?: string }) => Promise<Page<{ id: string }>>;
export type Speller = (name: string | undefined) => string | undefined;

const fold = (name: string): string => name.normalize('NFKC').trim().toLowerCase();

/** Spells an actor as the ledger does, since a spreadsheet turns `li` into `Li`. A name that fits several is left as typed. */
export async function actorSpeller(list: ListActors): Promise<Speller> {
  const ids = new Map<string, string | undefined>();
  try {
    for (let cursor: string | null | undefined; cursor !== null;) {
      const page = await list({ limit: 1000, cursor });
      for (const { id } of page.items) ids.set(fold(id), ids.has(fold(id)) ? undefined : id);
      cursor = page.next_cursor;
    }
  } catch (error) {
    // A token that may dispatch but not read has to spell names exactly.
    if (!(error instanceof Refusal && error.code === 'scope_required')) throw error;
  }
  return (name) => name && (ids.get(fold(name)) ?? name);
}
