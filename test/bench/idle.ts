// How soon `up` is ready on a folder that it has used before, and what it costs while nothing happens.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { PROGRAM } from '../support/system.ts';
import { timed, total } from './usage.ts';

/** V8 compacts its heap a few times after a start, which is no part of idling. */
const SETTLE_MS = 45_000;
const IDLE_MS = 45_000;

async function up(dataDir: string, flags: string[]) {
  const startedAt = performance.now();
  const child = spawn(process.execPath, [PROGRAM, 'up', '--data-dir', dataDir, '--port', '0', ...flags], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  await once(child.stdout, 'data');
  return { readyMs: performance.now() - startedAt, stop: () => (child.kill(), once(child, 'exit')) };
}

const home = mkdtempSync(join(tmpdir(), 'countersign-'));
await (await up(join(home, 'data'), ['--single-process'])).stop();
for (const flags of [['--single-process'], []]) {
  const { readyMs, stop } = await up(join(home, 'data'), flags);
  await sleep(SETTLE_MS);
  const {
    ms,
    cpuMs: { driver: _driver, ...cpuMs },
    memoryMb,
  } = await timed(() => sleep(IDLE_MS));
  const share = (cpu: number) => `${((cpu / ms) * 100).toFixed(1)}%`;
  const parts = Object.entries(cpuMs).map(([name, cpu]) => `${name} ${share(cpu)}`);
  console.log(
    `up ${flags.join(' ')}: ready in ${(readyMs / 1000).toFixed(1)} s; idle, ${memoryMb.toFixed(0)} MB and ${share(total(cpuMs))} of a core (${parts.join(', ')})`,
  );
  await stop();
}
rmSync(home, { recursive: true });
