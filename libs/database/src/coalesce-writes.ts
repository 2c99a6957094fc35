import type pg from 'pg';

/** Has the statements that a connection sends together leave in one system call. */
export function coalesceWrites(client: pg.Client): void {
  const query = client.query.bind(client) as (statement: string | pg.QueryConfig, values?: unknown[]) => unknown;
  client.query = ((statement: string | pg.QueryConfig, values?: unknown[]) => {
    const { stream } = client.connection;
    stream.cork();
    process.nextTick(() => stream.uncork());
    return query(statement, values);
  }) as typeof client.query;
}
