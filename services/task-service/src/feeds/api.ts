import { readFeed, RUN_CODE_PREFIX, type EventFilter, type FeedEvent, type FeedPage } from '@countersign/contracts';
import { serve } from '@countersign/messaging';
import type { TaskService } from '../tables.ts';
import { positionOf, type Feed } from './feed.ts';

/** How far one page looks for events that pass a filter. */
const FILTERED_SPAN = 1000;

export function serveFeed(service: TaskService, feed: Feed): void {
  async function readPage(after: number, head: number, limit: number, filter: EventFilter): Promise<FeedPage> {
    const through = await feed.endOf(after, Object.keys(filter).length > 0 ? FILTERED_SPAN : limit, head);
    const found = (await feed.read(after, through)).filter((event) => passes(event, filter));
    const end = found.length > limit ? Number(found[limit - 1]?.cursor) : through;
    return { items: found.slice(0, limit), next_cursor: String(end), more: end < head };
  }

  serve(service, readFeed, async ({ query: { cursor, limit, wait_s, ...filter } }) => {
    const deadline = Date.now() + wait_s * 1000;
    for (let from = cursor; ;) {
      const head = await feed.head();
      const page = await readPage(positionOf(from, head), head, limit, filter);
      if (page.items.length > 0 || page.more || Date.now() >= deadline || service.stopping.aborted) return page;
      from = page.next_cursor;
      await feed.wait(head, deadline - Date.now());
    }
  });
}

function passes({ data }: FeedEvent, { task_code, kind, actions }: EventFilter): boolean {
  return (
    (task_code === undefined || data.task_code === task_code) &&
    (kind === undefined || data.task_code.startsWith(RUN_CODE_PREFIX) === (kind === 'run')) &&
    (actions === undefined || actions.includes(data.action))
  );
}
