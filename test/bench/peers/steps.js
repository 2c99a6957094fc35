// The two workloads as a job queue would do them: a chain of steps, each of which leaves an audit row.
import { Pool } from 'undici';

export const AUDIT_TABLE = `create table if not exists audit (key text, step int, detail text, primary key (key, step))`;
export const INSERT_AUDIT = `insert into audit select * from unnest($1::text[], $2::int[], $3::text[]) on conflict do nothing`;

export const auditColumns = (rows) => [
  rows.map(({ key }) => key),
  rows.map(({ step }) => step),
  rows.map(({ detail }) => detail),
];

/** Each step takes the key and what the step before it gave. A lifecycle's first audit row is written with the enqueue. */
export function chainsFor({ receiver, text }) {
  const pool = new Pool(receiver, { connections: 64 });
  return {
    lifecycle: {
      opening: 'created',
      steps: [() => 'started', (key) => `https://example.com/evidence/${key}`, () => 'accepted'],
    },
    delivery: {
      steps: [
        (key) => `${key} ${text}`,
        async (key, rendered) => {
          const headers = { 'content-type': 'application/json', 'idempotency-key': key };
          const body = JSON.stringify({ type: 'post', key, title: key, text: rendered });
          return (await pool.request({ method: 'POST', path: '/hook', headers, body })).body.text();
        },
        async (key) => {
          const { status, url } = await (await pool.request({ method: 'GET', path: `/status/${key}` })).body.json();
          if (status !== 'published') throw new Error(`${key} is ${status}`);
          return url;
        },
      ],
    },
  };
}
