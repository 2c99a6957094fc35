import assert from 'node:assert/strict';
import { join } from 'node:path';
import type { System } from '../../support/index.ts';
import { codeOf } from '../fill-ledger.ts';
import { agentOf, cli, command, job, repeated, type Job } from './job.ts';

async function eventCount(system: System): Promise<number> {
  return Number((await system.admin.get('/v1/events?cursor=now')).next_cursor);
}

/** As a table, which is what people see. */
async function listTickets(system: System, rows: number) {
  const { stdout } = await system.cli(['task', 'list', `--limit=${rows}`]);
  assert.equal(stdout.match(/^BULK-/gm)?.length, rows);
}

const search = (name: string, q: string, found: number) =>
  job(`Search for ${name}`, 'searches', ({ system }) =>
    repeated(10, async () =>
      assert.equal((await system.admin.get(`/v1/tasks?limit=50&q=${encodeURIComponent(q)}`)).items.length, found),
    ),
  );

export const READING_JOBS: Job[] = [
  job('Plain read of a ticket', 'calls', ({ system, size }) =>
    repeated(300, (n) => system.admin.ticket(codeOf((n * 7919) % size))),
  ),
  job('MCP get_ticket', 'calls', async ({ system, size }) => {
    const call = await agentOf(system, 'reader');
    return repeated(300, async (n) =>
      assert.ok((await call('get_ticket', { task_code: codeOf((n * 7919) % size) })).events),
    );
  }),
  job('CLI start, task list', 'commands', ({ system }) => repeated(10, () => listTickets(system, 50))),
  job('CLI list of every ticket', 'tickets', ({ system, size }) => ({
    units: size,
    run: () => listTickets(system, size),
  })),
  search('a common word', '周报', 50),
  search('a rare word', codeOf(0), 1),
  ...['csv', 'xlsx'].map((format) =>
    job(`Ticket export, ${format.toUpperCase()}`, 'tickets', ({ system, size }) =>
      command(system, size, 'tickets', 'task', 'export', join(system.home, `out.${format}`), '--timezone=Europe/Paris'),
    ),
  ),
  job('Verify', 'tickets', ({ system, size }) => command(system, size, 'tickets', 'verify')),
  job('Audit export', 'tickets', ({ system, size }) =>
    command(system, size, 'tickets', 'audit', 'export', join(system.home, 'audit.jsonl')),
  ),
  job('Audit check, offline', 'tickets', async ({ system, size }) => {
    const file = join(system.home, 'offline.jsonl');
    await cli(system, 'audit', 'export', file);
    return command(system, size, 'tickets', 'audit', 'verify', file);
  }),
  job('Event feed, paged', 'events', async ({ system }) => {
    const units = await eventCount(system);
    async function run() {
      let seen = 0;
      for (let page: any = { next_cursor: '0', more: true }; page.more; seen += page.items.length)
        page = await system.admin.get(`/v1/events?limit=1000&cursor=${page.next_cursor}`);
      assert.equal(seen, units);
    }
    return { units, run };
  }),
  job('Event feed, SSE', 'events', async ({ system }) => {
    const units = await eventCount(system);
    async function run() {
      const headers = { authorization: `Bearer ${system.token}` };
      const { body } = await fetch(`${system.url}/v1/events/stream?cursor=0`, { headers });
      let [seen, rest] = [0, ''];
      for await (const text of body!.pipeThrough(new TextDecoderStream())) {
        const frames = (rest + text).split('\n\n');
        rest = frames.pop()!;
        for (const frame of frames) assert.ok(frame.includes(`id: ${++seen}\ndata: `));
        if (seen === units) break;
      }
      assert.equal(seen, units);
    }
    return { units, run };
  }),
];
