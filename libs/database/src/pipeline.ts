import type { Kysely, RawBuilder, Transaction } from 'kysely';

/**
 * Sends a statement and does not wait for it. Later statements of the transaction see its effect. The commit waits
 * for it, and is called off if it fails or `check` throws.
 */
export type Enqueue = <Row>(statement: RawBuilder<Row>, check?: (rows: Row[]) => void) => void;

/** A transaction that need not wait for each statement before it sends the next. */
export function pipelinedTransaction<Tables, Result>(
  pool: Kysely<Tables>,
  work: (db: Transaction<Tables>, enqueue: Enqueue) => Promise<Result>,
): Promise<Result> {
  return pool.transaction().execute(async (db) => {
    // Kysely runs a transaction's statements one at a time; its connection does not.
    const connection = await db.getExecutor().provideConnection((held) => Promise.resolve(held));
    const underWay: Promise<void>[] = [];
    const failures: unknown[] = [];

    const enqueue: Enqueue = <Row>(statement: RawBuilder<Row>, check?: (rows: Row[]) => void) => {
      const checked = connection.executeQuery<Row>(statement.compile(db)).then(({ rows }) => check?.(rows));
      const place = underWay.length;
      underWay.push(checked.catch((error: unknown) => void (failures[place] = error)));
    };

    const [outcome] = await Promise.allSettled([work(db, enqueue)]);
    await Promise.all(underWay);
    // The first failure is the cause of any that follow it, and of any wrong turn that `work` took meanwhile.
    if (failures.length > 0) throw failures.find((error) => error !== undefined);
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  });
}
