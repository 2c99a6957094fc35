import { z } from 'zod';
import { baseUrl, credential } from '@countersign/contracts';

export const EVERYONE = '@all';
const USERS_MAX = 50;

const NumericId = z.union([
  z.int().positive(),
  z
    .string()
    .trim()
    .regex(/^[1-9]\d{0,14}$/),
]);

const Fields = z.strictObject({
  corp_id: credential.describe('The company id (企业ID).'),
  secret: credential.describe('The app’s secret.'),
  agent_id: NumericId.describe('The app’s AgentId.'),
  to_user: z
    .union([z.string(), z.array(z.string())])
    .optional()
    .describe(`Up to ${USERS_MAX} user ids, as a list or joined by "|"; or "@all" for everyone who can see the app.`),
  to_party: NumericId.optional().describe('The id of one department.'),
  to_tag: NumericId.optional().describe('The id of one tag, which may hold any people and departments.'),
  msgtype: z
    .enum(['text', 'markdown'])
    .optional()
    .describe('"text" by default, since people who read WeCom inside WeChat are not shown "markdown".'),
  base_url: baseUrl,
});
export type WecomAppConfig = z.infer<typeof Fields>;

export const WecomAppConfig = Fields.superRefine((config, context) => {
  const complain = (message: string): void => context.addIssue({ code: 'custom', path: ['to_user'], message });
  const users = usersOf(config);
  // Recipients that overlap would get a copy each, since each is sent to on its own.
  if ([users[0], config.to_party, config.to_tag].filter(Boolean).length !== 1) {
    complain('Set exactly one of to_user, to_party and to_tag. To mix people and departments, put them in a tag.');
  }
  if (users.length > USERS_MAX) complain(`Name at most ${USERS_MAX} people, or use a department or a tag.`);
  if (users.length > 1 && users.includes(EVERYONE)) complain('"@all" stands alone.');
});

export interface Recipient {
  readonly field: 'touser' | 'toparty' | 'totag';
  readonly id: string;
}

export function recipientsOf(config: WecomAppConfig): Recipient[] {
  if (config.to_party) return [{ field: 'toparty', id: String(config.to_party) }];
  if (config.to_tag) return [{ field: 'totag', id: String(config.to_tag) }];
  return usersOf(config).map((id) => ({ field: 'touser', id }));
}

/** User ids know no letter case, so `Bob` and `bob` are one person. */
export function usersOf({ to_user = [] }: WecomAppConfig): string[] {
  const ids = [to_user].flat().flatMap((entry) => entry.split(/[|,，;；、\s]+/));
  return [...new Map(ids.filter(Boolean).map((id) => [id.toLowerCase(), id])).values()];
}
