import { z } from 'zod';
import { filledText, name, sha256Hex } from './fields.ts';

/** Fields of a chat request that the agent must control. */
const OWN_PARAMETERS = [
  'model',
  'messages',
  'tools',
  'tool_choice',
  'stream',
  'stream_options',
  'n',
  'max_tokens',
  'max_completion_tokens',
];

export const agentSettings = z.strictObject({
  model: name.describe('A chat model, by its id.'),
  knowledge: z.array(name).max(10).default([]).describe('The collections to search.'),
  query: filledText(2000).optional().describe('Liquid. The first search; by default the title and the brief.'),
  passages: z.number().int().min(1).max(20).default(5).describe('How many a search takes from each collection.'),
  may_search: z.boolean().default(true).describe('Lets the model search again. Turn it off if it cannot call tools.'),
  tools: z
    .array(z.string().regex(/^[^/\s]{1,64}\/\S{1,128}$/, 'must be a tool server and one of its tools, as server/tool'))
    .max(20)
    .default([])
    .describe('The MCP tools that it may call, each as `server/tool`.'),
  parameters: z
    .record(filledText(64), z.json())
    .refine((given) => OWN_PARAMETERS.every((own) => !(own in given)), `must not set ${OWN_PARAMETERS.join(', ')}`)
    .refine((given) => JSON.stringify(given).length <= 4000, 'must be at most 4000 characters as JSON')
    .default({})
    .describe("Added to each request under the endpoint's own names, such as `temperature` or `enable_thinking`."),
  writes_title: z
    .boolean()
    .default(false)
    .describe("The model writes the title, and the schedule's is only its topic."),
  messages_max: z
    .number()
    .int()
    .min(1)
    .max(20)
    .default(1)
    .describe('How many messages the post may take on a channel.'),
  ai_label: z
    .union([z.boolean(), filledText(200)])
    .default(true)
    .describe("The post's last line says that AI wrote it: in its language, or in these words."),
  quiet_skip: z.boolean().default(false).describe('When the model has nothing to say, skip without an alert.'),
  steps_max: z.number().int().min(1).max(30).default(8).describe('Calls of the model for one text.'),
  corrections_max: z.number().int().min(0).max(5).default(2).describe('Drafts after one that failed the gate.'),
  reply_tokens_max: z.number().int().min(16).max(200_000).default(8000).describe('For one reply, with its reasoning.'),
  tokens_max: z.number().int().min(100).max(5_000_000).default(100_000).describe('In and out, for one text.'),
  timeout_s: z.number().min(0.1).max(1800).default(240).describe('For one text.'),
  retries: z
    .number()
    .int()
    .min(0)
    .max(5)
    .default(3)
    .describe('Fresh starts after a fault that may pass, such as a 429.'),
});
export type AgentSettings = z.infer<typeof agentSettings>;

export const waivableCheck = z.enum(['error_text', 'reasoning', 'placeholder', 'no_sources', 'unknown_link', 'repeat']);
export type WaivableCheck = z.infer<typeof waivableCheck>;

export const gateSettings = z.strictObject({
  banned_words: z.array(filledText(100)).max(5000).default([]),
  waive: z.array(waivableCheck).max(20).default([]).describe('Checks that this schedule does without.'),
});
export type GateSettings = z.infer<typeof gateSettings>;

export const reviewSettings = z.strictObject({
  reviewers: z.array(name).min(1).max(20).describe('People. The first who did not edit a revision reviews it.'),
  ahead_s: z.number().int().min(0).max(604_800).default(3600).describe('How long before its time a post is written.'),
});

/** For platforms that publish articles. */
export const article = z.strictObject({
  cover: sha256Hex.optional().describe('An uploaded image.'),
  author: filledText(200).optional(),
  digest: filledText(1000).optional(),
});
