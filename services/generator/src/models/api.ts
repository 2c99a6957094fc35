import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import { z } from 'zod';
import {
  deleteModel,
  getModel,
  isPublicOnly,
  listModels,
  listUsage,
  putModel,
  Refusal,
  SECRET_MASK,
  showAddress,
  unmaskAddress,
  type Caller,
  type Model,
  type ModelSettings,
} from '@countersign/contracts';
import { selectPage } from '@countersign/database';
import { serve, type ServiceCore } from '@countersign/messaging';
import { checkChat, checkEmbedding, ModelFailure, type Endpoint } from './endpoint.ts';
import { endpointOf, modelsOf } from './ready.ts';
import type { ModelRow } from './tables.ts';
import { usagePage } from './usage.ts';

const FOREIGN_KEY_VIOLATION = '23503';

export function serveModels(service: ServiceCore): void {
  const db = modelsOf(service);

  serve(service, putModel, ({ params, body }, { caller }) =>
    saveModel(service, params.id, body, caller).catch(refuseIfInUse),
  );

  serve(service, getModel, async ({ params: { id } }, { caller }) => {
    const row = await findModel(service, id);
    if (!row) throw notFound(id);
    return view(row, caller);
  });

  serve(service, listModels, ({ query }, { caller }) =>
    selectPage(db.selectFrom('model').selectAll(), query, { by: { id: z.string() }, view: (row) => view(row, caller) }),
  );

  serve(service, listUsage, ({ query }) => usagePage(db, query));

  serve(service, deleteModel, async ({ params: { id } }) => {
    const deleted = await db.deleteFrom('model').where('id', '=', id).executeTakeFirstOrThrow().catch(refuseIfInUse);
    if (deleted.numDeletedRows === 0n) throw notFound(id);
    return null;
  });
}

async function saveModel(
  service: ServiceCore,
  id: string,
  settings: ModelSettings,
  saver: Caller,
): Promise<Model & { created: boolean }> {
  const { api_key: _key, ...open } = settings;
  const { use, model, limit_field } = open;
  const before = await findModel(service, id);
  const base_url = unmaskAddress(open.base_url, before?.base_url);
  if (!base_url) throw new Refusal(400, 'model_invalid', 'base_url hides a token that is not saved. Send it in full.');
  const saved = before && (await endpointOf(service, before));
  const apiKey = settings.api_key === SECRET_MASK ? keptKey(saved, base_url) : settings.api_key || undefined;
  const publicOnly = isPublicOnly(saver, before?.base_url === base_url ? before.public_only : undefined);
  const dimensions = await check({ baseUrl: base_url, publicOnly, model, apiKey, limitField: limit_field }, use);
  const given = { ...open, base_url, dimensions, public_only: publicOnly };
  if (before && saved?.apiKey === apiKey && isDeepStrictEqual(before, { ...before, ...given }))
    return { ...view(before, saver), created: false };

  const sealed_key = apiKey === undefined ? null : (await service.secrets()).seal(apiKey);
  const values = { ...given, sealed_key, updated_at: new Date() };
  const row = await modelsOf(service)
    .insertInto('model')
    .values({ id, version: 1, ...values })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ ...values, version: sql`model.version + 1` }))
    .returningAll()
    .executeTakeFirstOrThrow();
  return { ...view(row, saver), created: row.version === 1 };
}

/** A saved key goes only to the address that it was given for; otherwise any operator could read it off their own server. */
function keptKey(saved: Endpoint | undefined, baseUrl: string): string {
  if (saved?.apiKey && saved.baseUrl === baseUrl) return saved.apiKey;
  throw new Refusal(400, 'model_invalid', 'No key is saved for this model at this base_url. Send api_key itself.');
}

async function check(endpoint: Endpoint, use: ModelRow['use']): Promise<number | null> {
  try {
    return use === 'embedding' ? await checkEmbedding(endpoint) : await checkChat(endpoint).then(() => null);
  } catch (error) {
    throw error instanceof ModelFailure
      ? new Refusal(400, 'model_invalid', `${error.message} Nothing was saved.`)
      : error;
  }
}

/** Collections refer to a model by id, name and dimensions, since vectors of two models cannot be compared. */
function refuseIfInUse(error: unknown): never {
  if ((error as NodeJS.ErrnoException).code !== FOREIGN_KEY_VIOLATION) throw error;
  throw new Refusal(
    409,
    'model_in_use',
    'A collection holds vectors of this model, so only its base_url and api_key can change. Give that collection another embedding_model first; GET /v1/knowledge shows which it is.',
  );
}

function findModel(service: ServiceCore, id: string): Promise<ModelRow | undefined> {
  return modelsOf(service).selectFrom('model').selectAll().where('id', '=', id).executeTakeFirst();
}

function notFound(id: string): Refusal {
  return new Refusal(404, 'model_not_found', `There is no model "${id}". GET /v1/models lists them.`);
}

function view({ base_url, sealed_key, public_only: _reach, updated_at, ...shown }: ModelRow, viewer: Caller): Model {
  return {
    ...shown,
    base_url: showAddress(base_url, viewer),
    api_key: sealed_key === null ? null : SECRET_MASK,
    updated_at: updated_at.toISOString(),
  };
}
