import type { OpenAICompatibleProvider } from '@ai-sdk/openai-compatible';
import type { APICallError } from 'ai';
import { echoesOf, hideSecrets, siteOf, storable } from '@countersign/contracts';
import { messageOf } from '@countersign/telemetry';

/** The key of `providerOptions` whose fields the SDK adds to a request as they are. */
export const PROVIDER = 'endpoint';
const CHECK_TIMEOUT_MS = 40_000;
/** The most that Qwen's endpoint takes in one call; others take more. */
const TEXTS_PER_CALL = 10;
const PARALLEL_CALLS_MAX = 4;
const QUOTED_CHARS_MAX = 300;
const ADVICE_BY_STATUS: Readonly<Record<number, string>> = {
  401: 'Check api_key.',
  402: "Top up the provider's account.",
  403: 'Check that api_key may use this model.',
  404: 'Check model, and base_url, which usually ends in /v1.',
  429: "Check the account's quota, or try again later.",
};

export interface Endpoint {
  readonly baseUrl: string;
  readonly publicOnly: boolean;
  readonly model: string;
  readonly apiKey: string | undefined;
  readonly limitField: string;
}

type ModelFailureCode =
  | 'model_timeout'
  | 'model_rate_limited'
  | 'model_unavailable'
  | 'model_reply_malformed'
  | 'model_refused';

/** A call to a model failed. Its message says what to do and holds no key, so it may be shown and logged. */
export class ModelFailure extends Error {
  override readonly name: string = 'ModelFailure';
  readonly code: ModelFailureCode;
  /** How long the endpoint asked us to wait. */
  readonly retryAfterMs: number | undefined;

  constructor(code: ModelFailureCode, message: string, retryAfterMs?: number) {
    super(message);
    this.code = code;
    this.retryAfterMs = retryAfterMs;
  }
}

/** The SDK loads on first use, so a generator with no models never pays for it. */
export async function providerOf({
  baseUrl,
  publicOnly,
  apiKey,
  limitField,
}: Endpoint): Promise<OpenAICompatibleProvider> {
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  const { fetchFor } = await import('@countersign/outbound');
  return createOpenAICompatible({
    fetch: fetchFor(publicOnly),
    name: PROVIDER,
    baseURL: baseUrl,
    apiKey,
    includeUsage: true,
    transformRequestBody: ({ max_tokens, ...body }) => ({ ...body, [limitField]: max_tokens }),
  });
}

/** An empty reply passes: a reasoning model spends so few tokens before it says anything. */
export async function checkChat(endpoint: Endpoint): Promise<void> {
  const { generateText } = await import('ai');
  await generateText({
    model: (await providerOf(endpoint)).chatModel(endpoint.model),
    prompt: 'Reply with OK.',
    maxOutputTokens: 16,
    maxRetries: 0,
    abortSignal: AbortSignal.timeout(CHECK_TIMEOUT_MS),
  }).catch((error: unknown) => {
    throw explainFailure(endpoint, error);
  });
}

/** Gives the length of the model's vectors. */
export async function checkEmbedding(endpoint: Endpoint): Promise<number> {
  const [vector = []] = await embedTexts(endpoint, ['OK'], CHECK_TIMEOUT_MS);
  return vector.length;
}

export async function embedTexts(
  endpoint: Endpoint & { readonly dimensions?: number },
  texts: string[],
  timeoutMs: number,
): Promise<number[][]> {
  const { embedMany, wrapEmbeddingModel } = await import('ai');
  const { embeddings } = await embedMany({
    model: wrapEmbeddingModel({
      model: (await providerOf(endpoint)).embeddingModel(endpoint.model),
      middleware: { specificationVersion: 'v3', overrideMaxEmbeddingsPerCall: () => TEXTS_PER_CALL },
    }),
    values: texts,
    maxParallelCalls: PARALLEL_CALLS_MAX,
    maxRetries: 0,
    abortSignal: AbortSignal.timeout(timeoutMs),
  }).catch((error: unknown) => {
    throw explainFailure(endpoint, error);
  });
  const dimensions = endpoint.dimensions ?? embeddings[0]?.length;
  if (!dimensions || embeddings.length !== texts.length || embeddings.some(({ length }) => length !== dimensions)) {
    throw new ModelFailure(
      'model_reply_malformed',
      `${siteOf(endpoint.baseUrl)} gave too few vectors, or vectors of the wrong length. Check which model serves "${endpoint.model}".`,
    );
  }
  return embeddings;
}

/** It keeps no `cause`, since an endpoint's reply may quote the key. */
export function explainFailure({ baseUrl, apiKey }: Endpoint, thrown: unknown): ModelFailure {
  const error = (thrown as { lastError?: unknown }).lastError ?? thrown;
  const { name, statusCode: status, responseHeaders } = error as Partial<APICallError>;
  const said = storable(hideSecrets(messageOf(error), [apiKey, ...echoesOf(baseUrl)]), QUOTED_CHARS_MAX);
  const address = siteOf(baseUrl);
  if (name === 'TimeoutError' || name === 'AbortError') {
    return new ModelFailure(
      'model_timeout',
      `${address} did not answer in time. Check that the model is loaded, then try again.`,
    );
  }
  if (status !== undefined && status >= 300) {
    const advice =
      ADVICE_BY_STATUS[status] ??
      (status >= 500 ? 'Try again later.' : 'Check model, use, limit_field and any parameters.');
    const code =
      status === 429 ? 'model_rate_limited' : status >= 500 || status === 408 ? 'model_unavailable' : 'model_refused';
    const retryAfterMs = Number(responseHeaders?.['retry-after']) * 1000 || undefined;
    return new ModelFailure(code, `${address} answered ${status} (${said}). ${advice}`, retryAfterMs);
  }
  if (status === undefined && /^(AI_APICall|Type)Error$/.test(name ?? '')) {
    return new ModelFailure(
      'model_unavailable',
      `Could not reach ${address} (${said}). Check base_url, and that the generator's host can reach it.`,
    );
  }
  return new ModelFailure(
    'model_reply_malformed',
    `${address} did not answer as an OpenAI-compatible API does (${said}). Check base_url, which usually ends in /v1.`,
  );
}
