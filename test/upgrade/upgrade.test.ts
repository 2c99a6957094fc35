import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startWebhookSimulator, type WebhookSimulator } from '@countersign/simulators';
import { runProgram, runReaches, startSystem, trigger, type System } from '../support/index.ts';
import { FIXTURES, readRemembered, SITE_PORT } from './fixture.ts';

describe.each(readdirSync(FIXTURES))('what version %s saved', (version) => {
  const file = (name: string) => join(FIXTURES, version, name);
  const home = mkdtempSync(join(tmpdir(), 'countersign-'));
  let site: WebhookSimulator;
  let system: System;

  async function succeed(running: ReturnType<typeof runProgram>) {
    const { code, stdout, stderr } = await running;
    expect(code, stdout + stderr).toBe(0);
    return stdout;
  }

  beforeAll(async () => {
    site = await startWebhookSimulator({ port: SITE_PORT });
    const dataDir = join(home, 'data');
    await succeed(runProgram(['restore', file('backup'), '--data-dir', dataDir]));
    system = await startSystem({ dataDir });
  });
  afterAll(async () => {
    await system?.stop();
    await site?.close();
    rmSync(home, { recursive: true });
  });

  it('reads and verifies as it did', async () => {
    const answers = JSON.parse(readFileSync(file('answers.json'), 'utf8'));
    expect(await readRemembered(system.admin, Object.keys(answers))).toMatchObject(answers);
    const checkpoint = ['--checkpoint', file('checkpoint.jsonl')];
    await succeed(system.cli(['verify', ...checkpoint]));
    await succeed(runProgram(['audit', 'verify', file('audit.jsonl'), '--files', file('evidence'), ...checkpoint]));
    const { items } = await system.admin.ok('POST', '/v1/knowledge/tea/search', { query: '龙井' });
    expect(items).toMatchObject([{ document_id: 'longjing' }]);
  });

  it('keeps its keys, so that nothing sent again is done again', async () => {
    const { admin } = system;
    expect((await admin.act('OPS-1', 'accept', { receipt_id: '3' })).body.outcome).toBe('duplicate');
    const report = await admin.ok('POST', '/v1/imports/tasks?timezone=UTC', readFileSync(file('tickets.csv')));
    expect(report).toMatchObject({ rows: 2, created: 0, exists: 1, finished: 1, failed: 0 });
    await trigger(admin, 'blog', 'first');
    expect((await admin.get('/v1/runs')).items).toHaveLength(1);
  });

  it('moves an open ticket, and posts again with the saved secret', async () => {
    const { admin } = system;
    expect((await admin.act('周报/二 😀', 'cancel', { reason: '不再需要' })).body.seq).toBe(2);
    await admin.ok('POST', '/v1/sending/resume');
    expect((await runReaches(admin, await trigger(admin, 'blog'))).status).toBe('SUCCESS');
    expect(site.requests.filter(({ endpoint }) => endpoint === 'post')).toMatchObject([
      { headers: { 'webhook-signature': expect.stringMatching(/^v1,/) } },
    ]);
    await succeed(system.cli(['verify']));
  });

  it('is refused by this build once a newer one has migrated it', async () => {
    await system.sql(`insert into ledger.service_migration values ('9999_newer', '2999-01-01T00:00:00.000Z')`);
    const { serviceDatabaseUrl, natsUrl } = system.stack.servers;
    const { code, stderr } = await runProgram(['serve', 'task-service'], {
      DATABASE_URL: serviceDatabaseUrl,
      NATS_URL: natsUrl,
    });
    expect([code, stderr]).toEqual([1, expect.stringContaining('A newer Countersign wrote the schema "ledger"')]);
  });
});
