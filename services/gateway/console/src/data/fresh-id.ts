import { t } from '../text/language.ts';

type Things = Iterable<{ id: string }> | AsyncIterable<{ id: string }>;

/** Saving replaces whatever has the id, so a form for something new first makes sure that nothing does. */
export async function requireFreshId(id: string, existing: Things): Promise<void> {
  for await (const other of existing) {
    if (other.id === id)
      throw new Error(
        t(`id: "${id}" is taken. Choose another, or edit that one.`, `id: “${id}” 已存在，请换一个，或去编辑它。`),
      );
  }
}
