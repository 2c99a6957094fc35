import { addAbortListener } from 'node:events';
import { readFeed, type EventFilter, type FeedPage } from '@countersign/contracts';
import { call, type ServiceCore } from '@countersign/messaging';

const PAGE = 200;
const WAIT_S = 10;

/** Waits a while for the events past a position in the feed. Undefined if the service stops first. */
export function nextPage(service: ServiceCore, position: number, filter?: EventFilter): Promise<FeedPage | undefined> {
  return new Promise((resolve, reject) => {
    const listening = addAbortListener(service.stopping, () => resolve(undefined));
    call(service, readFeed, { query: { ...filter, cursor: String(position), limit: PAGE, wait_s: WAIT_S } })
      .then(resolve, reject)
      .finally(() => listening[Symbol.dispose]());
  });
}
