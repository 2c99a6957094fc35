import { z } from 'zod';
import { baseUrl, credential, encodingAesKey } from '@countersign/contracts';

export const AUTHOR_CHARS_MAX = 16;

export const WechatConfig = z
  .strictObject({
    app_id: credential.describe('The account’s AppID.'),
    secret: credential.describe('The account’s AppSecret.'),
    mode: z
      .enum(['publish', 'mass_send', 'draft'])
      .optional()
      .describe(
        '"publish" (the default) gives the article an address and notifies no follower. "mass_send" sends it to followers. "draft" saves it for a person to publish.',
      ),
    tag_id: z.int().nonnegative().optional().describe('Limits a mass send to the followers with this tag.'),
    cover: z
      .string()
      .trim()
      .toLowerCase()
      .regex(/^[\da-f]{64}$/, 'Expected the SHA-256 of an uploaded image.')
      .optional()
      .describe('The cover of articles whose schedule sets none: the SHA-256 of an uploaded image.'),
    author: z
      .string()
      .trim()
      .normalize()
      .max(AUTHOR_CHARS_MAX)
      .optional()
      .describe('The author, where the schedule sets none.'),
    callback_token: credential.optional().describe('The Token of the account’s server settings, for callbacks.'),
    encoding_aes_key: encodingAesKey.optional().describe('The EncodingAESKey. With it, plain callbacks are refused.'),
    base_url: baseUrl,
  })
  .refine(({ tag_id, mode }) => tag_id === undefined || mode === 'mass_send', {
    path: ['tag_id'],
    message: 'Only a mass send can be limited to a tag; a published article is open to all. Set mode to "mass_send".',
  })
  .refine(({ encoding_aes_key, callback_token }) => !encoding_aes_key || callback_token, {
    path: ['callback_token'],
    message: 'Set callback_token too: callbacks are signed with it.',
  });
export type WechatConfig = z.infer<typeof WechatConfig>;
