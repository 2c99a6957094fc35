import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { writeTable } from '@countersign/tables';
import { until } from '../../support/index.ts';
import { executorOf } from '../fill-ledger.ts';
import { agentOf, cli, command, job, many, repeated, type Job } from './job.ts';

const ticketsOf = (prefix: string, count: number) =>
  many(count, (n) => ({
    task_code: `${prefix}-${n}`,
    title: `核对第 ${n} 批发票`,
    description: `Compare batch ${n} with the bank's statement, and list each "open" item.`,
    executor: executorOf(n),
    acceptor: 'lead',
    due_at: new Date(Date.UTC(2099, 0, 1, n % 5000)).toISOString(),
  }));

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
