import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { saveSchedule, startSystem, until, webhookChannel, type System } from './support/index.ts';

let system: System;
let admin;
let site;

beforeAll(async () => {
  system = await startSystem();
  admin = system.admin;
  site = await webhookChannel(admin, 'copy');
  await saveSchedule(admin, 'recurring', { channels: ['copy'] });
});

afterAll(async () => {
  await system?.stop();
  await site?.close();
});

describe('content calendars', () => {
  const importText = (text, options = {}) =>
    admin.ok('POST', '/v1/content-calendar/import', {
      file: Buffer.from(text).toString('base64'),
      timezone: 'Asia/Shanghai',
      ...options,
    });
  const exists = async (id) => (await admin.send('GET', `/v1/schedules/${id}`)).status === 200;

  it('publishes imported copy literally, and matches rows by id', async () => {
    const copy = '=1+1 {% endraw %} 五折 {% if x %}';
    const rows = `一月排期\n编号,发布时间,标题,正文\nnow,${new Date().toISOString().replace(/\.\d+/, '')},促销,${copy}\nlater,2092/1/5 9:00,新品,敬请期待\n`;
    const options = { channels: ['copy'] };
    expect(await importText(rows, { ...options, dry_run: true })).toMatchObject({
      saved: false,
      counts: { created: 2 },
    });
    expect(await exists('later')).toBe(false);
    expect(await importText(rows, options)).toMatchObject({ saved: true, counts: { created: 2 } });
    await until(() => site.posts.length > 0);
    expect(site.posts).toMatchObject([{ title: '促销', text: copy }]);

    const { counts } = await importText(rows.replace('9:00,新品', '10:00,新品'));
    expect(counts).toEqual({ created: 0, updated: 1, unchanged: 1, error: 0 });
    expect(await admin.get('/v1/schedules/later')).toMatchObject({ next_due_at: '2092-01-05T02:00:00.000Z' });
  });

  it.each(['csv', 'xlsx', 'jsonl'])('exports %s that imports unchanged, on the command line', async (format) => {
    const file = join(system.home, `calendar.${format}`);
    const exported = await system.cli(['schedule', 'export', file, '--language', 'zh']);
    expect(exported).toMatchObject({ code: 0 });
    expect(readFileSync(file, 'utf8').slice(0, 2)).toBe({ csv: '\uFEFF编', xlsx: 'PK', jsonl: '{"' }[format]);
    const { stdout } = await system.cli(['schedule', 'import', file, '--json']);
    expect(JSON.parse(stdout).counts).toEqual({ created: 0, updated: 0, unchanged: 2, error: 0 });
  });

  it('takes channels and owners in another letter case or width', async () => {
    const rows = '编号,发布时间,标题,正文,渠道,负责人\ncased,2092/1/5 9:00,新品,敬请期待,Ｃopy,Admin\n';
    expect(await importText(rows)).toMatchObject({ saved: true });
    expect(await admin.get('/v1/schedules/cased')).toMatchObject({ channels: ['copy'], owner: 'admin' });
  });

  it('saves nothing from a file with errors, and names each', async () => {
    const file = join(system.home, 'faulty.csv');
    const rows = [
      'id,at,title,text,channels',
      'fine,2092-01-05 09:00,T,Text,copy',
      'fine,2092-01-06 09:00,T,Text,copy',
      'past,2020-01-05 09:00,T,Text,copy',
      'day,2092-01-05,T,Text,copy',
      'lost,2092-01-05 09:00,T,Text,nowhere',
      'recurring,2092-01-05 09:00,T,Text,copy',
      'a b,2092-01-05 09:00,T,Text,copy',
      'bare,2092-01-05 09:00,T,Text,',
    ];
    writeFileSync(file, rows.join('\n'));
    const { code, stdout } = await system.cli(['schedule', 'import', file, '--json']);
    expect(code).toBe(1);
    const causes = [
      /^$/,
      /row 2 has/,
      /has passed/,
      /Row 5, at/,
      /"nowhere"/,
      /another kind/,
      /id: must/,
      /channels: it/,
    ];
    expect(JSON.parse(stdout).items.map(({ errors }) => errors.join())).toEqual(
      causes.map((cause) => expect.stringMatching(cause)),
    );
    expect(await exists('fine')).toBe(false);
    await expect(importText('nothing,known\n1,2')).rejects.toThrow('header_invalid');
  });
});
