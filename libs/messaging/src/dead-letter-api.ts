import { headers } from '@nats-io/transport-node';
import { sql, type RawBuilder } from 'kysely';
import { deadLettersOf, Refusal, type DeadLetterView } from '@countersign/contracts';
import { JOB_ORIGIN, KAFKA_ORIGIN, REPLAYED_FROM, type DeadJob } from './dead-letters.ts';
import { viaBroker } from './outage.ts';
import { serve } from './rpc-server.ts';
import type { Service } from './service.ts';
import { transact, type UnitCore } from './transact.ts';

const PREVIEW_BYTES = 1000;
const HEADER_BYTES_MAX = 400;

interface Row {
  readonly id: number;
  readonly origin: string;
  readonly cause: string;
  readonly body: Buffer;
  readonly bytes: number;
  readonly trace_id: string | null;
  readonly created_at: Date;
}

const columns = (body: RawBuilder<unknown>): RawBuilder<unknown> =>
  sql`id, origin, cause, ${body} as body, octet_length(body) as bytes, trace_id, created_at`;

/** Lets the gateway list, replay and drop this service's dead letters. */
export function serveDeadLetters<Tables>(service: Service<Tables>): void {
  const { list, act } = deadLettersOf(service.name);
  const view = ({ id, body, created_at, ...members }: Row): DeadLetterView => ({
    id: `${service.name}.${id}`,
    service: service.name,
    ...members,
    body: body.toString(),
    created_at: created_at.toISOString(),
  });

  serve(service, list, async ({ origin, before = Number.MAX_SAFE_INTEGER, limit }) => {
    const { rows } = await sql<Row>`
      select ${columns(sql`substring(body for ${sql.lit(PREVIEW_BYTES)})`)} from dead_letter
      where id < ${before} and ${origin === undefined ? sql`true` : sql`origin = ${origin}`}
      order by id desc limit ${limit}`.execute(service.sql);
    return rows.map(view);
  });

  serve(service, act, ({ action, number, by }) =>
    transact(service, async (unit) => {
      const query =
        action === 'get'
          ? sql<Row>`select ${columns(sql`body`)} from dead_letter where id = ${number}`
          : sql<Row>`delete from dead_letter where id = ${number} returning ${columns(sql`body`)}`;
      const [row] = (await query.execute(unit.db)).rows;
      if (!row) return null;
      if (action === 'replay') await (row.origin.startsWith(JOB_ORIGIN) ? addJobAgain : publishAgain)(unit, row);
      const about = { action, by, origin: row.origin, cause: row.cause, trace_id: row.trace_id };
      if (action !== 'get') unit.afterCommit(() => service.log.info(about, 'Took out a dead letter'));
      return view(row);
    }),
  );
}

/** A job that has the key already is the same work, and is left to go on. */
async function addJobAgain(unit: UnitCore, { origin, body }: Row): Promise<void> {
  const kind = origin.slice(JOB_ORIGIN.length);
  const { key, lane, payload, progress } = JSON.parse(body.toString()) as DeadJob;
  await sql`
    insert into job (kind, key, lane, run_at, payload, progress)
    values (${kind}, ${key}, ${lane}, ${new Date()}, ${JSON.stringify(payload)}, nullif(${JSON.stringify(progress)}::jsonb, 'null'))
    on conflict do nothing`.execute(unit.db);
  unit.afterCommit(() => unit.service.signals.emit(`job ${kind}`));
}

/**
 * Not through the outbox, which joins JSON into arrays: these bytes may be anything. If they fail again at once, the
 * new letter waits for this transaction's delete, so it is not taken for a repeat.
 */
async function publishAgain({ service }: UnitCore, { origin, body }: Row): Promise<void> {
  if (body.length + HEADER_BYTES_MAX > (service.nats.info?.max_payload ?? 0)) {
    throw new Refusal(
      409,
      'too_large',
      'It is too large to replay. Send its content in smaller messages, and drop it.',
    );
  }
  const marked = headers();
  marked.set(REPLAYED_FROM, encodeURI(origin));
  const subject = origin.startsWith(KAFKA_ORIGIN) ? origin.slice(KAFKA_ORIGIN.length) : origin;
  await viaBroker(service.jetstream.publish(subject, body, { headers: marked }));
}
