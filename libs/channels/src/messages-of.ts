import type { ChannelAdapter, ChannelContext, Post, Prepared } from './adapter.ts';

/** The messages that a post makes on a channel, in order. Each is sent, proven and resent as a part of its own. */
export async function messagesOf<Config, Payload>(
  adapter: ChannelAdapter<Config, Payload>,
  post: Post,
  context: ChannelContext<Config>,
): Promise<Prepared<Payload[]>> {
  const rendered = adapter.render(post, context.config);
  if (!rendered.ok || !adapter.split) return rendered;
  const messages: Payload[] = [];
  for (const payload of rendered.payload) {
    const split = await adapter.split(payload, context);
    if (!split.ok) return split;
    messages.push(...split.payload);
  }
  return { ok: true, payload: messages };
}
