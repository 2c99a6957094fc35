import { messageOf, traceIdOf } from '@countersign/telemetry';
import { CLAIM_MS, claimJobs, nextJobAt, renewHeld, type JobKind, type JobRow } from './job-store.ts';
import { ClaimLost, jobWrites, type JobEndings } from './job-writes.ts';
import { repeat } from './loop.ts';
import { isOutage } from './outage.ts';
import type { Service } from './service.ts';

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

/** The outcome of a job that has no result to store. */
export const DONE = { kind: 'done', result: undefined } as const;

export interface JobWorker<Tables, Payload, Progress, Result> extends JobEndings<Tables, Payload, Progress, Result> {
  readonly concurrency: number;
  readonly concurrencyPerLane?: number;
  /** Runs outside any transaction, and again from the saved progress after a crash or a throw. */
  work(job: Job<Payload, Progress>): Promise<JobOutcome<Progress, Result>>;
}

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

  function leaveClaimed({ key }: Row): (err: unknown) => void {
    return (err) => service.log.warn({ err, job: kind, key }, 'A job runs again when its claim ends');
  }

  async function run(row: Row): Promise<void> {
    busyByLane.set(row.lane, (busyByLane.get(row.lane) ?? 0) + 1);
    const isFinished = await attempt(row)
      .catch((error: unknown) => recover(row, error))
      .catch(leaveClaimed(row));
    const busy = (busyByLane.get(row.lane) ?? 1) - 1;
    if (busy > 0) busyByLane.set(row.lane, busy);
    else busyByLane.delete(row.lane);
    inHand.delete(row);
    if (!isFinished || isCramped) wake();
  }

  function roomFor(lanes: readonly string[]): boolean[] {
    const busy = new Map(busyByLane);
    let free = service.stopping.aborted ? 0 : concurrency - inHand.size;
    return lanes.map((lane) => {
      const inLane = busy.get(lane) ?? 0;
      if (free <= 0 || inLane >= perLane) return false;
      free--;
      busy.set(lane, inLane + 1);
      return true;
    });
  }

  function take(rows: readonly Row[]): void {
    if (inHand.size === 0 && rows.length > 0) renewal.refresh();
    const room = roomFor(rows.map(({ lane }) => lane));
    rows.forEach((row, index) => inHand.set(row, room[index] ? run(row) : handBack(row)));
  }

  /** Room is not reserved while a claim commits, so a job may find none left. */
  async function handBack(row: Row): Promise<void> {
    const { key, epoch, failures } = row;
    await writes.postpone({ key, epoch, failures, at: new Date() }).catch(leaveClaimed(row));
    inHand.delete(row);
    wake();
  }

  // Jobs that wait for room come before new ones.
  service.takers.set(kind, { hasRoomFor: (lanes) => (isCramped ? [] : roomFor(lanes)), take });

  const { wake, stopped } = repeat(service, `jobs ${kind}`, async () => {
    const total = concurrency - inHand.size;
    isCramped = true; // Until this look has shown otherwise.
    if (total <= 0) return REST_MS_MAX;
    const rows = await service.pulse.watch(`jobs ${kind}`, () =>
      claimJobs<Payload, Progress>(service.sql, kind, { total, perLane, busyByLane }),
    );
    take(rows);
    const fullLanes = [...busyByLane].filter(([, busy]) => busy >= perLane).map(([lane]) => lane);
    isCramped = inHand.size >= concurrency || fullLanes.length > 0;
    const nextAt = await nextJobAt(service.sql, kind, fullLanes);
    return Math.min(Math.max((nextAt?.getTime() ?? Infinity) - Date.now(), rows.length > 0 ? 0 : 5), REST_MS_MAX);
  });
  service.signals.on(`job ${kind}`, wake);

  /** Set going by the first job in hand, so that an idle worker keeps no timer. */
  const renewal = setTimeout(() => {
    if (inHand.size === 0) return;
    renewal.refresh();
    renewHeld(service.sql, kind, [...inHand.keys()]).catch((err: unknown) =>
      service.log.warn({ err, job: kind }, 'Could not renew claims; another worker may take these jobs over'),
    );
  }, CLAIM_MS / 4);
  service.onStop(async () => {
    await stopped;
    await Promise.all(inHand.values());
    clearTimeout(renewal);
  });
}
