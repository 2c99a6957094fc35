import { z } from 'zod';
import { filledText, name, page, pageQuery } from './fields.ts';
import { SECRET_MASK } from './masking.ts';
import { createdOrReplaced, LIVE_CHECK_TIMEOUT_MS, operation } from './operation.ts';

const baseUrl = z
  .url({ protocol: /^https?$/, error: 'must be an http or https address, such as http://localhost:11434/v1' })
  .max(2000)
  .refine((url) => !/^[^/]*\/\/[^/]*@|[?#]/.test(url), 'must hold no login, query or fragment; put the key in api_key')
  .overwrite((url) => url.replace(/(\/chat\/completions|\/embeddings)?\/?$/, ''))
  .describe('The address before `/chat/completions` or `/embeddings`, usually ending in `/v1`.');

const limitField = z.enum(['max_tokens', 'max_completion_tokens']);

export const modelSettings = z.strictObject({
  base_url: baseUrl,
  model: filledText(200).trim().describe("The endpoint's own name for the model."),
  api_key: z
    .string()
    .trim()
    .regex(/^[ -~]{0,4000}$/, 'must be plain ASCII; copy it again from the provider')
    .nullish()
    .describe('Reads `[secret]` once saved; send that back to keep it.'),
  use: z.enum(['chat', 'embedding']).default('chat'),
  limit_field: limitField.default('max_tokens').describe("The endpoint's name for the limit on a reply's tokens."),
  daily_tokens_max: z
    .number()
    .int()
    .min(1)
    .nullable()
    .default(null)
    .describe('Once writers have used this many tokens in a UTC day, they call this chat model no more.'),
});
export type ModelSettings = z.infer<typeof modelSettings>;

export const model = z.object({
  id: z.string(),
  version: z.number().int(),
  base_url: z.string(),
  model: z.string(),
  api_key: z.literal(SECRET_MASK).nullable(),
  use: z.enum(['chat', 'embedding']),
  limit_field: limitField,
  dimensions: z.number().int().nullable().describe("The length of an embedding model's vectors."),
  daily_tokens_max: z.number().int().nullable(),
  updated_at: z.string(),
});
export type Model = z.infer<typeof model>;

const params = z.object({ id: name });

export const putModel = operation({
  service: 'generator',
  name: 'models.put',
  access: 'operator',
  input: z.object({ params, body: modelSettings }),
  output: model.extend({ created: z.boolean() }),
  http: { method: 'PUT', path: '/v1/models/{id}', summary: 'Check a model live and save it', ...createdOrReplaced },
  sealed: true,
  timeoutMs: LIVE_CHECK_TIMEOUT_MS,
});

export const getModel = operation({
  service: 'generator',
  name: 'models.get',
  access: 'operator',
  input: z.object({ params }),
  output: model,
  http: { method: 'GET', path: '/v1/models/{id}', summary: 'A model, without its key' },
});

export const listModels = operation({
  service: 'generator',
  name: 'models.list',
  access: 'operator',
  input: z.object({ query: z.strictObject(pageQuery) }),
  output: page(model),
  http: { method: 'GET', path: '/v1/models', summary: 'List models' },
});

export const deleteModel = operation({
  service: 'generator',
  name: 'models.delete',
  access: 'operator',
  input: z.object({ params }),
  output: z.null(),
  http: { method: 'DELETE', path: '/v1/models/{id}', summary: 'Delete a model', statuses: [204] },
});

export const tokenUsage = z.object({
  calls: z.number().int(),
  input_tokens: z.number().int(),
  output_tokens: z.number().int(),
});
export type TokenUsage = z.infer<typeof tokenUsage>;

const modelUsage = tokenUsage.extend({ day: z.string().describe('In UTC.'), model: z.string(), schedule: z.string() });
export type ModelUsage = z.infer<typeof modelUsage>;

const usageQuery = z.strictObject({ model: name.optional(), schedule: name.optional(), ...pageQuery });
export type UsageQuery = z.infer<typeof usageQuery>;

export const listUsage = operation({
  service: 'generator',
  name: 'models.usage',
  access: 'operator',
  input: z.object({ query: usageQuery }),
  output: page(modelUsage),
  http: { method: 'GET', path: '/v1/usage', summary: 'Tokens used by day, model and schedule, latest first' },
});
