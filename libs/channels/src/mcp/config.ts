import { z } from 'zod';
import { credential, httpUrl } from '@countersign/contracts';
import { placeholdersIn } from './arguments.ts';

const POST_VALUES = ['key', 'title', 'text', 'author', 'digest'];
/** A tool that was handed the text could echo it, which would pass for a read-back. */
const LOOK_UP_VALUES = ['key', 'id'];

const Name = z.string().trim().min(1).max(128);
const Path = z.string().trim().min(1).max(200);
const Statuses = z.array(z.union([z.string(), z.number(), z.boolean()])).max(20);
const call = { tool: Name, arguments: z.record(z.string(), z.json()).optional() };

const Validate = z.strictObject({
  ...call,
  expect: z.string().min(1).optional().describe('Words that the result holds when all is well.'),
});

const Publish = z.strictObject({
  ...call,
  id: Path.optional().describe('Where the result has the post’s id, such as "post.id".'),
});

const Confirm = z.strictObject({
  ...call,
  text: Path.optional().describe('Where the result has the post’s text; "." is the whole result.'),
  url: Path.optional().describe('Where the result has the post’s address.'),
  status: z
    .strictObject({ path: Path, published: Statuses.min(1), failed: Statuses.optional() })
    .optional()
    .describe('Where the result has the post’s status, and the values that end the wait.'),
});
export type Confirm = z.infer<typeof Confirm>;

const Fields = z.strictObject({
  url: httpUrl
    .refine((url) => !/^\w+:\/\/[^/?#]*@/.test(url), 'Put the credentials in `token`, not before the host.')
    .optional()
    .describe('The server’s Streamable HTTP address.'),
  token: credential.optional().describe('Sent as a bearer token.'),
  token_header: z
    .string()
    .regex(/^[\w-]{1,64}$/, 'Expected a header’s name.')
    .optional()
    .describe('The header that takes the bare token instead, such as "X-API-Key".'),
  command: Name.optional().describe('In place of `url`: the name of a stdio server that this host allows.'),
  channel: Name.optional().describe('A channel of `countersign channel serve`, whose tools need no mapping.'),
  proof: z
    .enum(['read_back', 'acknowledged', 'attested', 'bare_ok'])
    .optional()
    .describe('The best proof that `channel` gives; "read_back" by default.'),
  validate: Validate.optional().describe('A tool that checks the account without posting.'),
  publish: Publish.optional().describe('The tool that posts.'),
  confirm: Confirm.optional().describe('A tool that reads a post back.'),
  per_minute: z.int().min(1).max(6000).optional().describe('Sends a minute; 20 by default.'),
  timeout_s: z.number().min(0.1).max(300).optional().describe('The wait for a tool’s result; 60 by default.'),
});
export type McpConfig = z.infer<typeof Fields>;

export const McpConfig = Fields.superRefine((config, context) => {
  for (const [path, message] of [...connectionFaults(config), ...mappingFaults(config)]) {
    context.addIssue({ code: 'custom', path: path.split('.'), message });
  }
});

type Faults = Generator<[path: string, message: string]>;

function* connectionFaults({ url, command, token, token_header }: McpConfig): Faults {
  if (!url === !command) yield ['url', 'Set either url or command.'];
  if (command && token) yield ['token', 'A command gets its secrets from the host’s configuration.'];
  if (token_header && !token) yield ['token', 'Set token too.'];
}

function* mappingFaults({ channel, proof, validate, publish, confirm }: McpConfig): Faults {
  if (channel) {
    if (validate ?? publish ?? confirm) yield ['channel', 'Set either channel, or validate, publish and confirm.'];
    return;
  }
  if (proof) yield ['proof', 'This goes with channel. The proof of mapped tools follows from confirm.'];
  if (!publish) {
    yield ['publish', 'Name the tool that posts, or set channel for `countersign channel serve`.'];
    return;
  }
  for (const [step, mapping, known] of [
    ['validate', validate, []],
    ['publish', publish, POST_VALUES],
    ['confirm', confirm, LOOK_UP_VALUES],
  ] as [string, z.infer<typeof Validate> | undefined, string[]][]) {
    if (step !== 'publish' && mapping?.tool === publish.tool) {
      yield [`${step}.tool`, 'This is the tool that posts. Name one that only reads.'];
    }
    for (const name of placeholdersIn(mapping?.arguments).filter((used) => !known.includes(used))) {
      const choice = known.map((value) => `{${value}}`).join(', ') || 'none';
      yield [`${step}.arguments`, `{${name}} has no value here. Placeholders of ${step}: ${choice}.`];
    }
  }
  const sent = placeholdersIn(publish.arguments);
  if (!sent.includes('text')) yield ['publish.arguments', 'Pass the post to the tool, as in content: "{text}".'];
  if (!confirm) return;
  const asked = placeholdersIn(confirm.arguments);
  if (asked.length === 0) {
    yield ['confirm.arguments', 'Name the post by {id} or {key}, or an older post could pass for this one.'];
  }
  if (asked.includes('id') && !publish.id)
    yield ['publish.id', 'Say where the result has the {id} that confirm needs.'];
  if (asked.includes('key') && !sent.includes('key'))
    yield ['publish.arguments', 'Pass the {key} that confirm asks by.'];
  if (!confirm.text && !confirm.status) yield ['confirm.text', 'Set text or status: a tool’s "ok" is no proof.'];
}
