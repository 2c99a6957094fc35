import { sql } from 'kysely';
import { messageOf, traceIdOf } from '@countersign/telemetry';
import { batched } from './batch.ts';
import { storeDeadJob } from './dead-letters.ts';
import {
  CLAIM_MS,
  claimJobs,
  deleteHeld,
  nextJobAt,
  postponeHeld,
  renewHeld,
  saveHeld,
  type Claim,
  type JobKind,
  type JobRow,
} from './job-store.ts';
import { repeat } from './loop.ts';
import { isOutage, waitOut } from './outage.ts';
import type { Service } from './service.ts';
import { transact, type Unit } from './transact.ts';

/** The waits after a job throws. When they run out it becomes a dead letter. */
const RETRY_WAITS_MS = [200, 1000, 5000, 15_000, 60_000];
const AFTER_OUTAGE_MS = 1000;
const REST_MS_MAX = 60_000;

export interface Job<Payload, Progress> {
  readonly key: string;
  readonly payload: Payload;
  /** What an earlier claim saved. */
  readonly progress: Progress | undefined;
  /** Commits progress. If another worker has taken the job over, this throws and the work must end. */
  save(progress: Progress): Promise<void>;
}

export type JobOutcome<Progress, Result> =
  | { readonly kind: 'done'; readonly result: Result }
  | { readonly kind: 'again'; readonly at: Date; readonly progress?: Progress };

export interface JobWorker<Tables, Payload, Progress, Result> {
  readonly concurrency: number;
  readonly concurrencyPerLane?: number;
  /** Runs outside any transaction, and again from the saved progress after a crash or a throw. */
  work(job: Job<Payload, Progress>): Promise<JobOutcome<Progress, Result>>;
  /** Stores results in the transaction that deletes their jobs; only for claims that still hold. */
  finish?(unit: Unit<Tables>, results: Result[]): Promise<void>;
  /** Runs in the transaction that turns a job into a dead letter. */
  abandon?(unit: Unit<Tables>, job: JobRow<Payload, Progress>, cause: string): Promise<void>;
}

class ClaimLost extends Error {}

/** The job: a row, claimed with an epoch, worked outside any transaction, and finished only if the epoch holds. */
export function runJobs<Tables, Payload extends { traceparent: string }, Progress, Result>(
  service: Service<Tables>,
  { name: kind }: JobKind<Payload, Progress>,
  worker: JobWorker<Tables, Payload, Progress, Result>,
): void {
  type Row = JobRow<Payload, Progress>;
  const { concurrency, concurrencyPerLane: perLane = concurrency } = worker;
  const inHand = new Map<Row, Promise<void>>();
  const busyByLane = new Map<string, number>();
  const writes = jobWrites(service, kind, worker);

  /** Whether the last look left jobs behind for lack of room. */
  let isCramped = false;

  /** True if the job is finished. */
  async function attempt(row: Row): Promise<boolean> {
    const { key, epoch, payload, progress } = row;
    const save = (next: Progress): Promise<void> => writes.save({ key, epoch, progress: next });
    const outcome = await worker.work({ key, payload, progress: progress ?? undefined, save });
    if (outcome.kind === 'done') await writes.finish({ key, epoch, result: outcome.result });
    else await writes.postpone({ key, epoch, at: outcome.at, progress: outcome.progress, failures: 0 });
    return outcome.kind === 'done';
  }

  async function recover(row: Row, err: unknown): Promise<void> {
    const about = { job: kind, key: row.key, trace_id: traceIdOf(row.payload.traceparent) };
    if (err instanceof ClaimLost) return service.log.info(about, 'Another worker has taken this job over');
    const waitMs = isOutage(err) ? AFTER_OUTAGE_MS : RETRY_WAITS_MS[row.failures];
    if (waitMs === undefined) return writes.abandon(row, messageOf(err));
    service.log[isOutage(err) ? 'debug' : 'error']({ ...about, err }, 'A job failed and will run again');
    const failures = row.failures + (isOutage(err) ? 0 : 1);
    return writes.postpone({ key: row.key, epoch: row.epoch, at: new Date(Date.now() + waitMs), failures });
  }

  async function run(row: Row): Promise<void> {
    busyByLane.set(row.lane, (busyByLane.get(row.lane) ?? 0) + 1);
    const isFinished = await attempt(row)
      .catch((error: unknown) => recover(row, error))
      .catch((err: unknown) =>
        service.log.warn({ err, job: kind, key: row.key }, 'A job runs again when its claim ends'),
      );
    const busy = (busyByLane.get(row.lane) ?? 1) - 1;
    if (busy > 0) busyByLane.set(row.lane, busy);
    else busyByLane.delete(row.lane);
    inHand.delete(row);
    if (!isFinished || isCramped) wake();
  }

  const { wake, stopped } = repeat(service, `jobs ${kind}`, async () => {
    const total = concurrency - inHand.size;
    isCramped = true; // Until this look has shown otherwise.
    if (total === 0) return REST_MS_MAX;
    const rows = await service.pulse.watch(`jobs ${kind}`, () =>
      claimJobs<Payload, Progress>(service.sql, kind, { total, perLane, busyByLane }),
    );
    for (const row of rows) inHand.set(row, run(row));
    const fullLanes = [...busyByLane].filter(([, busy]) => busy >= perLane).map(([lane]) => lane);
    isCramped = inHand.size >= concurrency || fullLanes.length > 0;
    const nextAt = await nextJobAt(service.sql, kind, fullLanes);
    return Math.min(Math.max((nextAt?.getTime() ?? Infinity) - Date.now(), rows.length > 0 ? 0 : 5), REST_MS_MAX);
  });
  service.signals.on(`job ${kind}`, wake);

  const renewal = setInterval(() => {
    renewHeld(service.sql, kind, [...inHand.keys()]).catch((err: unknown) =>
      service.log.warn({ err, job: kind }, 'Could not renew claims; another worker may take these jobs over'),
    );
  }, CLAIM_MS / 4);
  service.onStop(async () => {
    await stopped;
    await Promise.all(inHand.values());
    clearInterval(renewal);
  });
}

interface JobWrites<Payload, Progress, Result> {
  save(claim: Claim & { progress: Progress }): Promise<void>;
  postpone(claim: Claim & { at: Date; failures: number; progress?: Progress }): Promise<void>;
  finish(claim: Claim & { result: Result }): Promise<void>;
  abandon(row: JobRow<Payload, Progress>, cause: string): Promise<void>;
}

/** Each write is fenced by the epoch, shares a commit with its neighbours, and outlasts an outage. */
function jobWrites<Tables, Payload extends { traceparent: string }, Progress, Result>(
  service: Service<Tables>,
  kind: string,
  worker: JobWorker<Tables, Payload, Progress, Result>,
): JobWrites<Payload, Progress, Result> {
  function fenced<Held extends Claim>(write: (claims: Held[]) => Promise<Set<Held>>): (claim: Held) => Promise<void> {
    const holds = batched(async (claims: Held[]) => {
      const held = await waitOut(service, () => write(claims));
      return claims.map((claim) => held.has(claim));
    });
    return async (claim) => {
      if (!(await holds(claim))) throw new ClaimLost();
    };
  }

  return {
    save: fenced((claims) => saveHeld(service.sql, kind, claims)),
    postpone: fenced((claims) => postponeHeld(service.sql, kind, claims)),
    finish: fenced((claims) =>
      transact(service, async (unit) => {
        const held = await deleteHeld(unit.db, kind, claims);
        if (held.size > 0)
          await worker.finish?.(
            unit,
            [...held].map(({ result }) => result),
          );
        return held;
      }),
    ),
    abandon: (row, cause) =>
      transact(service, async (unit) => {
        // The last try may have saved progress, such as an intent to send, which a replay must not forget.
        const { rows } = await sql<Pick<typeof row, 'progress'>>`
          delete from job where kind = ${kind} and key = ${row.key} and epoch = ${row.epoch}
          returning progress`.execute(unit.db);
        if (!rows[0]) return;
        const job = { ...row, ...rows[0] };
        await storeDeadJob(unit, kind, job, cause);
        await worker.abandon?.(unit, job, cause);
      }),
  };
}
