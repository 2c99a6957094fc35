import { z } from 'zod';
import { article } from './content-settings.ts';
import { tokenUsage } from './models.ts';
import { operation } from './operation.ts';

/** What goes to one channel: Markdown, before the platform's conversion. */
export const post = z.object({ title: z.string(), text: z.string(), article: article.optional() });
export type Post = z.infer<typeof post>;

const toolCall = z.object({ tool: z.string(), input: z.string(), output: z.string(), failed: z.boolean() });
export type ToolCall = z.infer<typeof toolCall>;

/** How a model came to a text. */
export const writing = z.object({
  model: z.object({ id: z.string(), version: z.number().int(), name: z.string().describe('As the endpoint gave it.') }),
  brief: z.string(),
  passages: z.array(z.string()).describe('Every passage that it was given, by id.'),
  tool_calls: z.array(toolCall),
  corrections: z
    .array(z.object({ code: z.string(), message: z.string() }))
    .describe('What the gate found in earlier drafts.'),
  warnings: z.array(z.string()),
  usage: tokenUsage,
});
export type Writing = z.infer<typeof writing>;

/** How much plain text a channel takes. */
export const channelRoom = z.object({
  title_chars: z.number().int(),
  chinese_chars: z.number().int(),
  latin_chars: z.number().int(),
});
export type ChannelRoom = z.infer<typeof channelRoom>;

/** For each channel, the plain text that fits in so many messages; null where it does not exist. */
export const measureChannels = operation({
  service: 'dispatcher',
  name: 'channels.measure',
  access: 'service',
  input: z.object({ channels: z.array(z.string()), messages: z.number().int() }),
  output: z.array(channelRoom.nullable()),
});

export const rendering = z.object({
  channel: z.string(),
  kind: z.string().nullable(),
  messages: z.array(z.unknown()).describe("In the platform's own form, before any upload."),
  error: z.object({ code: z.string(), message: z.string() }).nullable(),
});
export type Rendering = z.infer<typeof rendering>;

/** What each channel would make of a post. It calls no platform. */
export const renderPost = operation({
  service: 'dispatcher',
  name: 'channels.render',
  access: 'service',
  input: z.object({ channels: z.array(z.string()), post }),
  output: z.array(rendering),
});
