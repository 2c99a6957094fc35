import { listSetbacks, type RunEvent } from '@countersign/contracts';
import { call } from './rpc-client.ts';
import type { ServiceCore } from './service.ts';

/** The setbacks of runs that the ledger has recorded after a time, a page at a time. */
export async function* setbacksAfter(service: ServiceCore, time: Date): AsyncGenerator<RunEvent[]> {
  let position = { after: time.toISOString(), after_id: 0 };
  for (;;) {
    const { items, next } = await call(service, listSetbacks, position);
    if (items.length > 0) yield items;
    if (!next) return;
    position = next;
  }
}
