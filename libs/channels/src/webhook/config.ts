import { Webhook } from 'standardwebhooks';
import { z } from 'zod';
import { echoesOf, httpUrl } from '@countersign/contracts';

export const WebhookConfig = z.strictObject({
  url: httpUrl.describe('Gets each post as JSON.'),
  status_url: httpUrl
    .refine((url) => url.includes('{key}'), 'must hold {key}')
    .optional()
    .describe('Says whether the post with `{key}` is published.'),
  secret: z.string().min(1).max(512).optional().describe('Signs requests as Standard Webhooks.'),
  idempotent: z.boolean().optional().describe('Whether the receiver ignores a key that it has seen in the last day.'),
});
export type WebhookConfig = z.infer<typeof WebhookConfig>;

export function signature({ secret }: WebhookConfig, id: string, body: string): Record<string, string> {
  if (!secret) return {};
  const isStandard = z
    .base64()
    .min(1)
    .safeParse(secret.replace(/^whsec_/, '')).success;
  const signer = isStandard ? new Webhook(secret) : new Webhook(Buffer.from(secret), { format: 'raw' });
  const now = new Date();
  return {
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': signer.sign(id, now, body),
  };
}

const knownSecrets = new WeakMap<WebhookConfig, string[]>();

/** What a receiver may echo, from the addresses that it was called by too. Every reply needs it, so it is worked out once. */
export function secretsOf(config: WebhookConfig): string[] {
  const { url, status_url = url, secret } = config;
  const secrets = knownSecrets.get(config) ?? [secret ?? [], echoesOf(url), echoesOf(status_url)].flat();
  knownSecrets.set(config, secrets);
  return secrets;
}
