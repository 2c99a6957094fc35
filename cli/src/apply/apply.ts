import type { Client } from '@countersign/client';
import { createActor, putChannel, putCollection, putDocuments, putModel, putSchedule } from '@countersign/contracts';
import { Refusal, updateActor } from '@countersign/contracts';
import type { Manifest } from './manifest.ts';

export interface Saved {
  readonly created: boolean;
  /** Of a new actor; shown only now. */
  readonly token?: string;
  readonly nats_url?: string;
  readonly unchecked?: readonly string[];
}

export type Applied = { readonly kind: string; readonly id: string } & (Saved | { readonly refusal: Refusal });

/** Saves each item, those that others name first. One that is refused does not stop the rest. */
export async function* applyManifest(client: Client, manifest: Manifest): AsyncGenerator<Applied> {
  // An actor's default_acceptor has to exist before it.
  const actors = manifest.actors.toSorted(
    (a, b) => Number(a.default_acceptor !== null) - Number(b.default_acceptor !== null),
  );
  yield* each('actor', actors, (actor) => saveActor(client, actor));
  yield* each('model', manifest.models, ({ id, ...body }) => client.call(putModel, { params: { id }, body }));
  yield* each('knowledge', manifest.knowledge, async ({ id, embedding_model = null, documents }) => {
    const params = { collection: id };
    const saved = await client.call(putCollection, { params, body: { embedding_model } });
    if (documents.length > 0) await client.call(putDocuments, { params, body: { documents } });
    return saved;
  });
  yield* each('channel', manifest.channels, ({ id, ...body }) => client.call(putChannel, { params: { id }, body }));
  yield* each('schedule', manifest.schedules, ({ id, ...body }) => client.call(putSchedule, { params: { id }, body }));
}

async function* each<Item extends { id: string }>(
  kind: string,
  items: readonly Item[],
  save: (item: Item) => Promise<Saved>,
): AsyncGenerator<Applied> {
  for (const item of items) {
    const outcome = await save(item).catch((refusal: unknown) => {
      if (refusal instanceof Refusal && refusal.status < 500 && refusal.status !== 401) return { refusal };
      throw refusal;
    });
    yield { ...outcome, kind, id: item.id };
  }
}

async function saveActor(client: Client, actor: Manifest['actors'][number]): Promise<Saved> {
  try {
    return { ...(await client.call(createActor, { body: actor })), created: true };
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== 'actor_exists') throw error;
    const { id, ...body } = actor;
    await client.call(updateActor, { params: { id }, body });
    return { created: false };
  }
}
