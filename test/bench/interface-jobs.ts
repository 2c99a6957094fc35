// What interfaces.ts times. Each job goes through a public interface, and throws if its result is wrong.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { writeTable } from '@countersign/tables';
import { until, type System } from '../support/index.ts';
import type { KafkaMock } from '../support/kafka.ts';
import { codeOf, executorOf } from './fill-ledger.ts';

export interface Setting {
  readonly system: System;
  /** The tickets in the ledger. Inputs grow with it. */
  readonly size: number;
  readonly kafka?: KafkaMock | undefined;
}

/** Only `run` is timed. */
interface Work {
  readonly units: number;
  readonly run: () => Promise<unknown>;
  readonly check?: () => Promise<unknown>;
}

export interface Job {
  readonly name: string;
  readonly unit: string;
  readonly prepare: (setting: Setting) => Work | Promise<Work>;
}

const job = (name: string, unit: string, prepare: Job['prepare']): Job => ({ name, unit, prepare });
const many = <Item>(length: number, item: (n: number) => Item) => Array.from({ length }, (_, n) => item(n));

function repeated(units: number, once: (n: number) => Promise<unknown>): Work {
  async function run() {
    for (let n = 0; n < units; n++) await once(n);
  }
  return { units, run };
}

async function cli(system: System, ...args: string[]) {
  const { code, stdout, stderr } = await system.cli([...args, '--json']);
  assert.equal(code, 0, stderr || stdout);
  return JSON.parse(stdout);
}

/** A command whose answer must count `units` in its member `counted`. */
function command(system: System, units: number, counted: string, ...args: string[]): Work {
  return { units, run: async () => assert.equal((await cli(system, ...args))[counted], units) };
}

const ticketsOf = (prefix: string, count: number) =>
  many(count, (n) => ({
    task_code: `${prefix}-${n}`,
    title: `核对第 ${n} 批发票`,
    description: `Compare batch ${n} with the bank's statement, and list each "open" item.`,
    executor: executorOf(n),
    acceptor: 'lead',
    due_at: new Date(Date.UTC(2099, 0, 1, n % 5000)).toISOString(),
  }));

async function agentOf(system: System, id: string) {
  const { token } = await system.actor(id, { kind: 'agent' });
  const client = new Client({ name: 'bench', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', system.url), { requestInit }));
  return async (name: string, input: Record<string, unknown>): Promise<any> =>
    (await client.callTool({ name, arguments: input })).structuredContent;
}

async function eventCount(system: System): Promise<number> {
  return Number((await system.admin.get('/v1/events?cursor=now')).next_cursor);
}

const search = (name: string, q: string, found: number) =>
  job(`Search for ${name}`, 'searches', ({ system }) =>
    repeated(10, async () =>
      assert.equal((await system.admin.get(`/v1/tasks?limit=50&q=${encodeURIComponent(q)}`)).items.length, found),
    ),
  );

export const READING_JOBS: Job[] = [
  job('Plain read of a ticket', 'calls', ({ system, size }) =>
    repeated(500, (n) => system.admin.ticket(codeOf((n * 7919) % size))),
  ),
  job('MCP get_ticket', 'calls', async ({ system, size }) => {
    const call = await agentOf(system, 'reader');
    return repeated(500, async (n) =>
      assert.ok((await call('get_ticket', { task_code: codeOf((n * 7919) % size) })).events),
    );
  }),
  job('CLI start, task list', 'commands', ({ system }) =>
    repeated(10, async () => assert.equal((await cli(system, 'task', 'list')).items.length, 50)),
  ),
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

export const WRITING_JOBS: Job[] = [
  job('Plain write of tickets, in arrays', 'tickets', ({ system, size }) => {
    const commands = ticketsOf('PLAIN', size / 2).map((ticket) => ({ type: 'dispatch', ...ticket }));
    async function run() {
      while (commands.length > 0) {
        const answers = await system.admin.ok('POST', '/v1/commands', commands.splice(0, 1000));
        assert.ok(answers.every(({ outcome }: any) => outcome === 'created'));
      }
    }
    return { units: commands.length, run };
  }),
  ...(['csv', 'xlsx'] as const).map((format) =>
    job(`Ticket import, ${format.toUpperCase()}`, 'rows', async ({ system, size }) => {
      const [file, rows] = [join(system.home, `in.${format}`), ticketsOf(format, size / 2)];
      const columns = Object.keys(rows[0]!).map(
        (name) => ({ name, type: name === 'due_at' ? 'time' : 'text' }) as const,
      );
      writeFileSync(file, await buffer(writeTable(rows, { format, columns, timezone: 'Asia/Shanghai' })));
      return command(system, rows.length, 'created', 'task', 'import', file);
    }),
  ),
  job('MCP create, claim, submit, accept', 'calls', async ({ system }) => {
    const [asker, doer] = await Promise.all([agentOf(system, 'asker'), agentOf(system, 'doer')]);
    const { units, run } = repeated(100, async (n) => {
      const task_code = `MCP-${n}`;
      await asker('create_ticket', { task_code, title: '整理周报', executor: 'doer' });
      const claimed = await doer('claim', { key: task_code });
      const { seq } = await doer('submit', { task_code, seq: claimed.seq, evidence_ref: 'https://example.com/pr/12' });
      assert.equal((await asker('review', { task_code, seq, action: 'accept' })).status, 'accepted');
    });
    return { units: units * 4, run };
  }),
  job('Knowledge loading', 'documents of 4 kB', ({ system, size }) => {
    const [folder, units] = [join(system.home, 'handbook'), size / 25];
    mkdirSync(folder);
    for (let n = 0; n < units; n++) writeFileSync(join(folder, `page-${n}.md`), pageOf(n));
    return {
      units,
      run: async () =>
        assert.equal((await cli(system, 'knowledge', 'add', 'handbook', folder)).documents.length, units),
      async check() {
        const { items } = await system.admin.ok('POST', '/v1/knowledge/handbook/search', {
          query: 'chapter7',
          limit: 1,
        });
        assert.match(items[0].document_id, /page-7\.md$/);
      },
    };
  }),
];

/** Chinese and English, with words that vary from page to page as a real text's do. */
function pageOf(page: number): string {
  const varied = (n: number) => Math.floor((((Math.sin(page * 4099 + n) + 1) * 1e4) % 1) * 50) ** 2;
  const chinese = (from: number) => many(110, (n) => String.fromCodePoint(0x4e00 + varied(from + n))).join('');
  const english = (from: number) => many(20, (n) => `word${varied(from + n)}`).join(' ');
  return [`# chapter${page}`, ...many(8, (n) => `${chinese(n * 200)}。${english(n * 200 + 110)}.`)].join('\n\n');
}

export const KAFKA_JOBS: Job[] = [
  job('Kafka intake, one ticket a record', 'tickets', async ({ system, size, kafka }) => {
    await system.actor('wms', { kind: 'system', default_acceptor: 'lead' });
    // The mock keeps only the last 5 MB of a partition.
    const [first, ...commands] = ticketsOf('KAFKA', size / 5 + 1).map((ticket) => ({ type: 'dispatch', ...ticket }));
    async function send(records: unknown[], events: number) {
      await kafka!.write('countersign.in.wms', 'wms', records);
      const published = `select from ledger.kafka_state
        where published_through = ${events} and not exists (select from ledger.kafka_answer)`;
      await until(async () => (await system.sql(published)).length > 0);
    }
    // Until this one is answered, the consumer is still joining its group.
    await send([first], 1);
    return {
      units: commands.length,
      run: () => send(commands, commands.length + 1),
      async check() {
        const answers = (await kafka!.read('countersign.results.wms')).flatMap(({ value }) => value);
        assert.equal(answers.filter(({ outcome }) => outcome === 'created').length, commands.length + 1);
        assert.equal((await kafka!.read('countersign.events.task')).length, commands.length + 1);
      },
    };
  }),
];
