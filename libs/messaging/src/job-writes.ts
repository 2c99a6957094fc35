import { sql } from 'kysely';
import { batched } from './batch.ts';
import { storeDeadJob } from './dead-letters.ts';
import { deleteHeld, postponeHeld, saveHeld, type Claim, type JobRow } from './job-store.ts';
import { waitOut } from './outage.ts';
import type { Service } from './service.ts';
import { transact, type Unit } from './transact.ts';

export class ClaimLost extends Error {}

export interface JobEndings<Tables, Payload, Progress, Result> {
  /** Stores results, where there are any, in the transaction that deletes their jobs; only for claims that still hold. */
  finish?(unit: Unit<Tables>, results: NonNullable<Result>[]): Promise<void>;
  /** Runs in the transaction that turns a job into a dead letter. */
  abandon?(unit: Unit<Tables>, job: JobRow<Payload, Progress>, cause: string): Promise<void>;
}

interface JobWrites<Payload, Progress, Result> {
  save(claim: Claim & { progress: Progress }): Promise<void>;
  postpone(claim: Claim & { at: Date; failures: number; progress?: Progress }): Promise<void>;
  finish(claim: Claim & { result: Result }): Promise<void>;
  abandon(row: JobRow<Payload, Progress>, cause: string): Promise<void>;
}

/** Each write is fenced by the epoch, shares a commit with its neighbours, and outlasts an outage. */
export function jobWrites<Tables, Payload extends { traceparent: string }, Progress, Result>(
  service: Service<Tables>,
  kind: string,
  worker: JobEndings<Tables, Payload, Progress, Result>,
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
    finish: fenced((claims) => {
      if (claims.every(({ result }) => result === undefined)) return deleteHeld(service.sql, kind, claims);
      return transact(service, async (unit) => {
        const held = await deleteHeld(unit.db, kind, claims);
        const results = [...held].flatMap(({ result }) => (result === undefined || result === null ? [] : [result]));
        if (results.length > 0) await worker.finish?.(unit, results);
        return held;
      });
    }),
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
