import type { Client } from '@countersign/client';
import { Refusal } from '@countersign/contracts';
import { differenceOf, type Difference } from './diff.ts';
import type { Manifest } from './manifest.ts';
import type { Item, Saved, Section } from './sections.ts';

export type Planned = Difference & { readonly created: boolean };
export type Outcome<Result> = { readonly kind: string; readonly id: string } & (Result | { readonly refusal: Refusal });

/** Saves each item. One that is refused does not stop the rest. */
export function applyManifest(client: Client, manifest: Manifest): AsyncGenerator<Outcome<Saved>> {
  return each(manifest, async (section, item) => {
    const { created, token, secret, nats_url, unchecked } = await section.save(client, item);
    // Only what was made just now is worth showing; a tool server's `token` is a mask.
    return { created, unchecked, nats_url, secret, token: section.kind === 'actor' ? token : undefined };
  });
}

/** What `applyManifest` would change. It only reads, and runs no live check. */
export function planManifest(client: Client, manifest: Manifest): AsyncGenerator<Outcome<Planned>> {
  return each(manifest, async (section, item) => {
    const [before, after] = await section.compare(client, item);
    return { created: before === undefined, ...differenceOf(before ?? {}, after, section) };
  });
}

async function* each<Result>(
  manifest: Manifest,
  work: (section: Section, item: Item) => Promise<Result>,
): AsyncGenerator<Outcome<Result>> {
  for (const [section, item] of manifest) {
    const outcome = await work(section, item).catch((refusal: unknown) => {
      if (refusal instanceof Refusal && refusal.status < 500 && refusal.status !== 401) return { refusal };
      throw refusal;
    });
    yield { kind: section.kind, id: item.id, ...outcome };
  }
}
