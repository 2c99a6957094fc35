import { sql } from 'kysely';
import { EVENTS_SUBJECT, Refusal, rewindEvents } from '@countersign/contracts';
import { addJobs, DONE, runJobs, serve, transact, type JobKind } from '@countersign/messaging';
import { newTraceparent } from '@countersign/telemetry';
import { rewindKafka } from '../kafka/store.ts';
import type { TaskService } from '../tables.ts';
import { positionOf, type Feed } from './feed.ts';

const PAGE = 1000;
const WHILE_RELAYING_MS = 50;
/** Live events queue behind no more than this many rows of a rewind. */
const OUTBOX_ROWS_MAX = 10;

/** Its progress is the last position published. */
const rewindJob: JobKind<{ after: number; through: number; traceparent: string }, number> = { name: 'rewind' };

/** Publishes past events again, for a broker that has lost them or a reader that was away too long. */
export function serveRewind(service: TaskService, feed: Feed, hasKafka: boolean): void {
  serve(service, rewindEvents, async ({ body: { broker, cursor } }) => {
    if (broker === 'kafka' && !hasKafka)
      throw new Refusal(409, 'kafka_not_configured', 'Kafka is not in use. Set KAFKA_BROKERS for task-service.');
    const through = await feed.head();
    const after = positionOf(cursor, through);
    const job = { key: `${after} ${through}`, payload: { after, through, traceparent: newTraceparent() } };
    await transact(service, (unit) =>
      broker === 'kafka' ? rewindKafka(unit.db, after) : addJobs(unit, rewindJob, [job]),
    );
    return { events: await feed.count(after, through) };
  });

  runJobs(service, rewindJob, {
    concurrency: 1,
    async work({ payload: { after, through }, progress = after }) {
      if (progress >= through) return DONE;
      const backlog =
        await sql`select from outbox where subject = ${EVENTS_SUBJECT} offset ${OUTBOX_ROWS_MAX} limit 1`.execute(
          service.sql,
        );
      if (backlog.rows.length > 0) return { kind: 'again', at: new Date(Date.now() + WHILE_RELAYING_MS) };
      const end = await feed.endOf(progress, PAGE, through);
      const events = await feed.read(progress, end);
      // Through the outbox, so that no event overtakes an earlier one that has yet to be published.
      await transact(service, async (unit) => {
        for (const { cursor: _cursor, ...event } of events) unit.publish(EVENTS_SUBJECT, event);
      });
      return { kind: 'again', at: new Date(), progress: end };
    },
  });
}
