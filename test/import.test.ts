import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startSystem, type System } from './support/index.ts';

let system: System;
let li: Awaited<ReturnType<System['actor']>>;

beforeAll(async () => {
  system = await startSystem();
  li = await system.actor('li');
  await system.actor('bot', { kind: 'agent', pools: ['docs'] });
});
afterAll(() => system?.stop());

/**
 * As Chinese Excel saves it, in GB18030: a title, an empty row, then
 *   任务编号,标题（必填）,状态,执行人,验收人,截止日期,优先级,备注
 *   GB-1,整理周报,已派单,bot,li,2027/1/5,高,
 *   GB-2,核对账目,草稿,,li,2027年1月6日 下午3点半,,
 *   ,,,,,,,
 *   GB-3,修订手册,进行中,bot,li,,低,
 *   GB-4,去年的事,已验收,bot,li,,,
 */
const CHINESE_EXCEL = Buffer.from(
  'MjAyN8TqtdrSu7y+tsjIzs7xse0sLCwsLCwsDQoNCsjOzvGx4LrFLLHqzOKjqLHYzO6jqSzXtMysLNa00NDIyyzR6crVyMssvdjWucjVxtos08XPyLy2LLG416INCkdCLTEs1fvA7dbcsags0tHFybWlLGJvdCxsaSwyMDI3LzEvNSy43ywNCkdCLTIsusu21NXLxL8sst245SwsbGksMjAyN8TqMdTCNsjVIM/CzuczteOw6ywsDQosLCwsLCwsDQpHQi0zLNDetqnK1rLhLL340NDW0Cxib3QsbGksLLXNLA0KR0ItNCzIpcTqtcTKwizS0dHpytUsYm90LGxpLCwsDQo=',
  'base64',
);

const task = (...args: string[]) => system.cli(['task', ...args], { COUNTERSIGN_TOKEN: li.token, TZ: 'Asia/Shanghai' });
const codesLike = async (q: string) =>
  (await li.get(`/v1/tasks?q=${q}&limit=1000`)).items.map(({ task_code }: any) => task_code);

function file(name: string, content: string | Buffer) {
  writeFileSync(join(system.home, name), content);
  return join(system.home, name);
}

async function importing(path: string, ...args: string[]) {
  const { code, stdout, stderr } = await task('import', path, '--json', ...args);
  return { code, stderr, ...(stdout && JSON.parse(stdout)) };
}

describe.concurrent('task import', () => {
  it('reads a file from Chinese Excel, changes nothing in a dry run, and adds nothing the second time', async () => {
    const path = file('任务.csv', CHINESE_EXCEL);
    const expected = { code: 0, rows: 4, created: 3, exists: 0, finished: 1, failed: 0, ignored_headers: ['备注'] };
    expect(await importing(path, '--dry-run')).toMatchObject({ ...expected, dry_run: true });
    expect(await codesLike('GB-')).toEqual([]);
    expect((await li.get('/v1/events?task_code=GB-1')).items).toEqual([]);

    expect(await importing(path)).toMatchObject({
      ...expected,
      remarks: [{ row: 7, level: 'note', task_code: 'GB-3' }],
    });
    expect(await Promise.all(['GB-1', 'GB-2', 'GB-3'].map(li.ticket))).toMatchObject([
      { title: '整理周报', status: 'dispatched', executor: 'bot', due_at: '2027-01-05T15:59:59.000Z', priority: 1 },
      { title: '核对账目', status: 'draft', due_at: '2027-01-06T07:30:00.000Z', priority: 0 },
      { title: '修订手册', status: 'dispatched', priority: -1 },
    ]);
    expect((await li.send('GET', '/v1/tasks/GB-4')).status).toBe(404);
    expect(await importing(path)).toMatchObject({ code: 0, created: 0, exists: 3 });
  });

  it('names each bad row, in a dry run as in a real one, and imports the rest', async () => {
    await li.ok('POST', '/v1/tasks', { task_code: 'E-OLD', title: 'first', executor: 'bot' });
    const rows = [
      'E-1,ok,bot,,',
      'E-2,,bot,,',
      'E-3,t,nobody,,',
      'E-4,t,bot,03/04/2027,',
      'E-1,other,bot,,',
      'E-OLD,second,bot,,',
      'E-5,t,bot,,P0',
      'E-6,t,,,',
      'E-7,ok,Ｂot,,',
    ];
    const path = file('errors.csv', ['code,title,executor,due,priority', ...rows].join('\n'));
    const dry = await task('import', path, '--dry-run');
    const real = await task('import', path);
    expect([dry.code, real.code, dry.stderr]).toEqual([1, 1, real.stderr]);
    const causes = [
      /^Row 3, title: it is empty/,
      /^Row 4: .*"nobody"/,
      /^Row 5, due_at: /,
      /^Row 6: row 2 has this task_code/,
      /^Row 7: .*another title/,
      /^Row 8: priority/,
      /^Row 9: .*executor/,
    ];
    expect(real.stderr.trim().split('\n').sort()).toEqual(causes.map((cause) => expect.stringMatching(cause)));
    expect(real.stdout).toContain('Rows: 9. Created: 2. Already there: 0. Failed: 7.');
  });

  it('takes blockers in any order, leaves out those that are done, and refuses a cycle', async () => {
    const rows = [
      'B-3,t,bot,,B-2',
      'B-2,t,bot,,"B-1, B-0"',
      'B-1,t,bot,,',
      'B-0,t,bot,accepted,',
      'B-8,t,bot,,B-9',
      'B-9,t,bot,,B-8',
    ];
    const path = file('blockers.csv', ['task_code,title,executor,status,blocked_by', ...rows].join('\n'));
    for (const args of [['--dry-run'], []])
      expect(await importing(path, ...args)).toMatchObject({ created: 3, finished: 1, failed: 2 });
    expect(await Promise.all(['B-2', 'B-3'].map(li.ticket))).toMatchObject([
      { blocked_by: ['B-1'] },
      { blocked_by: ['B-2'] },
    ]);
    expect(await importing(path)).toMatchObject({ exists: 3, failed: 2 });
  });

  it('imports nothing from a file that breaks part-way', async () => {
    const rows = Array.from({ length: 3000 }, (_, index) => `HALF-${index},t,bot\n`).join('');
    const result = await importing(file('broken.csv', `task_code,title,executor\n${rows}HALF-x,"never closed,bot\n`));
    expect(result).toMatchObject({ code: 2, stderr: expect.stringMatching(/quotation mark/) });
    expect(await codesLike('HALF-')).toEqual([]);
  });
});

describe('task export', () => {
  const shared = { type: 'dispatch', executor: 'bot', labels: ['trip'] };
  const TICKETS = [
    {
      ...shared,
      task_code: '007',
      title: '=HYPERLINK("http://example.com")',
      criteria: ['有数据，有图表', 'b'],
      priority: -5,
    },
    {
      ...shared,
      task_code: 'X-2',
      title: ' 周报 ',
      description: 'one\ntwo, "three"',
      criteria: '一句话，不拆开',
      due_at: '2027-01-05T01:00:00Z',
      labels: ['trip', 'a,b'],
    },
    { ...shared, task_code: 'X-3', title: 'pooled', executor: undefined, pool: 'docs', blocked_by: ['007'] },
    ...Array.from({ length: 1200 }, (_, index) => ({ ...shared, task_code: `MANY-${index}`, title: '整理周报' })),
  ];
  beforeAll(async () => {
    for (const part of [TICKETS.slice(0, 1000), TICKETS.slice(1000)]) await li.ok('POST', '/v1/commands', part);
  });

  it.concurrent.each(['csv', 'xlsx', 'jsonl'])('writes %s that reads back as the same tickets', async (format) => {
    const path = join(system.home, `out.${format}`);
    expect((await task('export', path, '--label', 'trip', '--language', 'zh')).stdout).toContain(': 1203.');
    expect(await importing(path, '--timezone', 'America/New_York')).toMatchObject({
      code: 0,
      rows: 1203,
      exists: 1203,
    });
    if (format === 'csv')
      expect(readFileSync(path, 'utf8')).toMatch(/^\uFEFF任务编号,标题,状态.*\n007,"'=HYPERLINK[^\n]*已派单/s);
  });

  it('leaves no file when it fails', async () => {
    const path = join(system.home, 'none.csv');
    expect(await task('export', path, '--timezone', 'Mars/Base')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('not a time zone'),
    });
    expect(existsSync(path)).toBe(false);
    expect((await task('export', join(system.home, 'no/such.csv'))).stderr).toContain('Cannot write');
  });

  it('and import work over HTTP too', async () => {
    const response = await fetch(`${system.url}/v1/exports/tasks?label=trip&format=xlsx`, {
      headers: { authorization: `Bearer ${li.token}` },
    });
    expect(response.headers.get('content-disposition')).toContain('tickets.xlsx');
    const workbook = new Uint8Array(await response.arrayBuffer());
    expect(await li.ok('POST', '/v1/imports/tasks?timezone=UTC', workbook)).toMatchObject({ rows: 1203, exists: 1203 });

    const line = JSON.stringify({ task_code: 'H-1', title: 't', executor: 'bot', criteria: ['a, b'] });
    expect(await li.ok('POST', '/v1/imports/tasks?timezone=UTC&dry_run=true', line)).toMatchObject({ created: 1 });
    expect(await li.ok('POST', '/v1/imports/tasks?timezone=UTC', line)).toMatchObject({ created: 1 });
    expect(await li.ticket('H-1')).toMatchObject({ requester: 'li', criteria: ['a, b'] });
    expect((await li.send('POST', '/v1/imports/tasks?timezone=UTC', 'a,b\n1,2')).body.code).toBe('header_invalid');
    expect((await li.send('GET', '/v1/exports/tasks?status=lost')).status).toBe(400);
  });
});
