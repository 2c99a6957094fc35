import { renderPost, type Post } from '@countersign/contracts';
import { call, type ServiceCore } from '@countersign/messaging';
import type { Finding } from '../gate/index.ts';

/** What these channels would refuse in a post. A channel that is missing is no fault of the post: its run is skipped. */
export async function misfitsOf(
  service: ServiceCore,
  channels: string[],
  post: Post,
  messagesMax = Infinity,
): Promise<Finding[]> {
  const renderings = await call(service, renderPost, { channels, post });
  return renderings.flatMap(({ channel, error, messages: { length } }) => {
    if (error?.code === 'channel_not_configured') return [];
    if (error) return [{ code: error.code, message: `On "${channel}": ${error.message}` }];
    const message = `On "${channel}" it takes ${length} messages, and may take ${messagesMax} (agent.messages_max). Shorten it.`;
    return length > messagesMax ? [{ code: 'content_too_long', message }] : [];
  });
}
