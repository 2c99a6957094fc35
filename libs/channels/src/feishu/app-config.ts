import { z } from 'zod';
import { baseUrl, credential } from '@countersign/contracts';

export const FeishuAppConfig = z.strictObject({
  app_id: credential.describe('The app’s App ID, which starts with "cli_".'),
  app_secret: credential.describe('The app’s App Secret.'),
  chat_id: z
    .string()
    .trim()
    .regex(/^[\w-]+$/, 'Expected a chat id such as "oc_a0553eda".')
    .describe('The id of a chat that the bot is in, which starts with "oc_".'),
  base_url: baseUrl.describe(
    'Takes the place of Feishu’s origin: "https://open.larksuite.com" for Lark, a proxy or a simulator.',
  ),
});
export type FeishuAppConfig = z.infer<typeof FeishuAppConfig>;
