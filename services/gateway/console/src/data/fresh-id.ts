import { Refusal } from '@countersign/contracts';
import { t } from '../text/language.ts';

/** Saving replaces whatever has the id, so a form for something new first makes sure that nothing does. */
export async function requireFreshId(id: string, lookUp: Promise<unknown>): Promise<void> {
  try {
    await lookUp;
  } catch (error) {
    if (error instanceof Refusal && error.status === 404) return;
    throw error;
  }
  throw takenId(id);
}

export function takenId(id: string): Error {
  return new Error(
    t(`id: "${id}" is taken. Choose another, or edit that one.`, `id: “${id}” 已存在，请换一个，或去编辑它。`),
  );
}
