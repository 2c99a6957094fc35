import { z } from 'zod';
import { eventFilter, feedCursor } from './events.ts';
import { name, page, pageQuery, text } from './fields.ts';
import { createdOrReplaced, operation } from './operation.ts';

const receiverUrl = text(2000).refine((value) => {
  const url = URL.parse(value);
  return url !== null && /^https?:$/.test(url.protocol) && !url.username && !url.password;
}, 'must be an http or https address without a user or password');

/** Standard Webhooks asks for a key of 24 to 64 bytes. */
const signingSecret = z.string().refine((value) => {
  const key = value.slice('whsec_'.length);
  return value.startsWith('whsec_') && key.length >= 32 && key.length <= 88 && z.base64().safeParse(key).success;
}, 'must be "whsec_" and 24 to 64 bytes in base64. Leave it out to have one made');

export const subscriptionSettings = z.strictObject({
  url: receiverUrl.describe('Gets each event as a signed POST.'),
  secret: signingSecret.optional().describe('By default the one it has, or a new one.'),
  filter: eventFilter.default({}),
  enabled: z.boolean().default(true).describe('While false, events wait.'),
  cursor: feedCursor.optional().describe('Deliver what follows this cursor. By default where it is, at first `now`.'),
});

export const subscription = z.object({
  id: z.string(),
  url: z.string().describe('Any token in it reads `[secret]`; send that back to keep it.'),
  filter: eventFilter,
  enabled: z.boolean(),
  cursor: z.string().describe('Every event up to here has been dealt with.'),
  failure: z
    .object({
      cause: z.string(),
      cursor: z.string().describe('Of the event that failed. Save it as `cursor` to skip that event.'),
      tries: z.number().int(),
      since: z.string(),
      retry_at: z.string().nullable(),
    })
    .nullable(),
  delivered_at: z.string().nullable(),
});
export type Subscription = z.infer<typeof subscription>;

const params = z.object({ id: name });

export const saveSubscription = operation({
  service: 'gateway',
  name: 'subscriptions.save',
  access: 'admin',
  sealed: true,
  input: z.object({ params, body: subscriptionSettings }),
  output: subscription.extend({
    created: z.boolean(),
    secret: z.string().optional().describe('Shown only when it was made by this request.'),
  }),
  http: {
    method: 'PUT',
    path: '/v1/subscriptions/{id}',
    summary: 'Send events to a webhook; saving also retries a failing one at once',
    ...createdOrReplaced,
  },
});

export const listSubscriptions = operation({
  service: 'gateway',
  name: 'subscriptions.list',
  access: 'operator',
  input: z.object({ query: z.strictObject(pageQuery) }),
  output: page(subscription),
  http: { method: 'GET', path: '/v1/subscriptions', summary: 'List webhook subscriptions' },
});

export const getSubscription = operation({
  service: 'gateway',
  name: 'subscriptions.get',
  access: 'operator',
  input: z.object({ params }),
  output: subscription,
  http: { method: 'GET', path: '/v1/subscriptions/{id}', summary: 'A webhook subscription, and how it is doing' },
});

export const deleteSubscription = operation({
  service: 'gateway',
  name: 'subscriptions.delete',
  access: 'admin',
  input: z.object({ params }),
  output: z.null(),
  http: { method: 'DELETE', path: '/v1/subscriptions/{id}', summary: 'End a webhook subscription', statuses: [204] },
});
