import { jetstreamManager } from '@nats-io/jetstream';
import type { Clients } from './clients.ts';
import type { Cluster } from './cluster.ts';

const STREAM = 'COUNTERSIGN_EVENTS';

export type EventStream = ReturnType<typeof readEventStream>;

/**
 * A copy of the public stream in its stored order, which a listener that is cut off at times could not know. Each event
 * comes with `blindUntil`: what was published before then may have gone unread into a store that was wiped.
 */
export function readEventStream({ nats }: Clients, cluster: Cluster) {
  const events: { task_code: string; seq: number; blindUntil: number }[] = [];
  let [blindUntil, next] = [0, 1];

  async function catchUp(): Promise<true> {
    if (cluster.wipedAt() > blindUntil) [blindUntil, next] = [cluster.wipedAt(), 1];
    const { streams } = await jetstreamManager(nats);
    for (const { last_seq } = (await streams.info(STREAM)).state; next <= last_seq; next++) {
      const message = await streams.getMessage(STREAM, { seq: next });
      for (const { data } of message!.json<any[]>())
        events.push({ task_code: data.task_code, seq: data.seq, blindUntil });
    }
    return true;
  }

  return { events, catchUp };
}
