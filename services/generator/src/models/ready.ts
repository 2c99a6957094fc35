import type { OpenAICompatibleProvider } from '@ai-sdk/openai-compatible';
import type { Kysely } from 'kysely';
import { Refusal } from '@countersign/contracts';
import type { ServiceCore } from '@countersign/messaging';
import { checkChat, embedTexts, explainFailure, providerOf, type Endpoint, type ModelFailure } from './endpoint.ts';
import type { ModelRow, ModelTables } from './tables.ts';

export interface ReadyLanguageModel {
  readonly id: string;
  readonly version: number;
  /** The endpoint's own name for it. */
  readonly name: string;
  readonly model: ReturnType<OpenAICompatibleProvider['chatModel']>;
  readonly baseUrl: string;
  readonly dailyTokensMax: number | null;
  /** Pass every error of the SDK through this before it is stored or logged: the original may quote the key. */
  explain(error: unknown): ModelFailure;
}

/** Refuses with `model_not_configured` unless a chat model has this id. */
export async function readyLanguageModel(service: ServiceCore, id: string): Promise<ReadyLanguageModel> {
  const row = await requireModel(modelsOf(service), id, 'chat');
  const endpoint = await endpointOf(service, row);
  return {
    id,
    version: row.version,
    name: row.model,
    baseUrl: row.base_url,
    dailyTokensMax: row.daily_tokens_max,
    model: (await providerOf(endpoint)).chatModel(row.model),
    explain: (error) => explainFailure(endpoint, error),
  };
}

/** Refuses unless a chat model has this id and answers now. */
export async function checkLanguageModel(service: ServiceCore, id: string): Promise<void> {
  const endpoint = await endpointOf(service, await requireModel(modelsOf(service), id, 'chat'));
  await checkChat(endpoint).catch((failure: ModelFailure) => {
    throw new Refusal(400, 'model_invalid', `The model "${id}" does not work. ${failure.message}`);
  });
}

/** One vector for each text, or a `ModelFailure`. */
export async function embed(service: ServiceCore, id: string, texts: string[], timeoutMs: number): Promise<number[][]> {
  const row = await requireModel(modelsOf(service), id, 'embedding');
  return embedTexts({ ...(await endpointOf(service, row)), dimensions: row.dimensions ?? undefined }, texts, timeoutMs);
}

export async function requireModel(db: Kysely<ModelTables>, id: string, use: ModelRow['use']): Promise<ModelRow> {
  const row = await db.selectFrom('model').selectAll().where('id', '=', id).executeTakeFirst();
  if (row?.use === use) return row;
  const detail = `There is no ${use} model "${id}". Save one with PUT /v1/models/{id} and "use": "${use}".`;
  throw new Refusal(400, 'model_not_configured', detail);
}

export async function endpointOf(service: ServiceCore, row: ModelRow): Promise<Endpoint> {
  const apiKey = row.sealed_key === null ? undefined : String((await service.secrets()).open(row.sealed_key));
  return { baseUrl: row.base_url, publicOnly: row.public_only, model: row.model, apiKey, limitField: row.limit_field };
}

export function modelsOf(service: ServiceCore): Kysely<ModelTables> {
  return service.sql as Kysely<ModelTables>;
}
