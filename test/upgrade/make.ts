// Makes this version's fixture for upgrade.test.ts. Its keys and token guard nothing but the fixture itself.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sealArchive } from '../../cli/src/backup/archive.ts';
import manifest from '../../package.json' with { type: 'json' };
import { runReaches, saveSchedule, startSystem, trigger, webhookChannel } from '../support/index.ts';
import { FIXTURES, readRemembered, SITE_PORT } from './fixture.ts';

const folder = join(FIXTURES, manifest.version);
const backup = join(folder, 'backup');
const system = await startSystem();
const { admin, dataDir } = system;

async function countersign(...args: string[]) {
  const { code, stderr } = await system.cli(args);
  if (code !== 0) throw new Error(stderr);
}

try {
  // Or the ledger would close the accepted tickets, once the fixture is a month old.
  await admin.ok('PUT', '/v1/policy', { close_after_s: null });
  const bot = await system.actor('bot', { kind: 'agent' });
  await admin.ok('POST', '/v1/tasks', { task_code: 'OPS-1', title: '整理周报', executor: 'bot', labels: ['周报'] });
  await admin.ok('POST', '/v1/tasks', { task_code: '周报/二 😀', title: 'Still open', executor: 'bot' });
  const { sha256 } = await bot.ok('POST', '/v1/evidence', Buffer.from('本周进展'));
  const receipts = '/v1/tasks/OPS-1/receipts';
  await bot.ok('POST', receipts, { receipt_id: '1', action: 'start' });
  const evidence = [{ kind: 'upload', name: 'report.md', sha256 }];
  await bot.ok('POST', receipts, { receipt_id: '2', action: 'submit', evidence });
  await admin.ok('POST', receipts, { receipt_id: '3', action: 'accept' });
  await admin.ok('POST', '/v1/tasks/OPS-1/comments', { text: '谢谢' });
  await admin.ok('PUT', '/v1/knowledge/tea/documents/longjing', { title: '新茶', text: '明前龙井今天上架。' });
  const site = await webhookChannel(admin, 'blog', { port: SITE_PORT, config: { secret: 'a-sealed-secret' } });
  // Its one slot is never reached, however late the fixture is opened.
  await saveSchedule(admin, 'blog', { at: '2999-01-01T00:00:00Z' });
  await runReaches(admin, await trigger(admin, 'blog', 'first'), ['SUCCESS']);

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'answers.json'), JSON.stringify(await readRemembered(admin)));
  await countersign('task', 'export', join(folder, 'tickets.csv'), '--kind', 'task', '--timezone', 'UTC');
  await countersign('audit', 'checkpoint', join(folder, 'checkpoint.jsonl'));
  await countersign('audit', 'export', join(folder, 'audit.jsonl'), '--files', join(folder, 'evidence'));
  await countersign('backup', backup, '--data-dir', dataDir);
  await site.close();

  // Without the ports of this stack, which may be taken where the fixture is opened.
  const { created_at, dumped_by } = JSON.parse(readFileSync(join(backup, 'backup.json'), 'utf8'));
  for (const name of ['stack.json', 'backup.json']) rmSync(join(backup, name));
  await sealArchive(backup, new Date(created_at), dumped_by);
  console.log(`Made ${folder}`);
} finally {
  await system.stop();
}
