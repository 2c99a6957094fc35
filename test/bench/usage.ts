import { existsSync, readdirSync, readFileSync } from 'node:fs';

const MS_PER_TICK = 10;

/** This process and all below it, from Linux's /proc. */
function family(pid = String(process.pid)): string[] {
  const children = readdirSync(`/proc/${pid}/task`).flatMap((task) =>
    read(`/proc/${pid}/task/${task}/children`).split(' '),
  );
  return [pid, ...children.filter((child) => child && existsSync(`/proc/${child}`)).flatMap(family)];
}

/** Empty for a process that has just ended. */
function read(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    if (['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code!)) return '';
    throw error;
  }
}

function nameOf(pid: string): string {
  if (pid === String(process.pid)) return 'driver';
  const args = read(`/proc/${pid}/cmdline`).split('\0').filter(Boolean);
  const served = args.includes('serve') ? args.slice(args.indexOf('serve') + 1) : [];
  if (served.length > 0) return served.length > 1 ? 'services' : served[0]!;
  return /postgres|nats|receiver|peer/.exec(args.slice(0, 2).join(' '))?.[0] ?? 'other';
}

function byName(measure: (pid: string) => number): Record<string, number> {
  const totals: Record<string, number> = {};
  for (const pid of family()) totals[nameOf(pid)] = (totals[nameOf(pid)] ?? 0) + measure(pid);
  return totals;
}

/** Milliseconds of CPU that a process has used, and that its ended children did. */
function cpuMsOf(pid: string): { own: number; children: number } {
  const [user = 0, system = 0, childUser = 0, childSystem = 0] = read(`/proc/${pid}/stat`)
    .replace(/.*\) /s, '')
    .split(' ')
    .slice(11, 15)
    .map((ticks) => Number(ticks) * MS_PER_TICK);
  return { own: user + system, children: childUser + childSystem };
}

/** Milliseconds of CPU so far, by program. PostgreSQL's ended backends count with their parent. */
export function cpuMs(): Record<string, number> {
  return byName((pid) => {
    const { own, children } = cpuMsOf(pid);
    return pid === String(process.pid) ? own : own + children;
  });
}

/** The same of the commands that this process has run to their end. */
export const endedChildrenCpuMs = (): number => cpuMsOf('self').children;

/** Megabytes by program, with shared pages split among those that share them. */
export function memoryMb(kind: 'Pss' | 'Pss_Anon' = 'Pss'): Record<string, number> {
  const line = new RegExp(`^${kind}:\\s+(\\d+)`, 'm');
  return byName((pid) => Number(line.exec(read(`/proc/${pid}/smaps_rollup`))?.[1] ?? 0) / 1024);
}

export const total = (parts: Record<string, number>): number =>
  Object.values(parts).reduce((sum, part) => sum + part, 0);

export interface Timing {
  readonly ms: number;
  readonly cpuMs: Record<string, number>;
  readonly memoryMb: number;
  /** The same without the servers. */
  readonly servicesMb: number;
}

export async function timed(work: () => Promise<unknown>): Promise<Timing> {
  const before = cpuMs();
  const start = performance.now();
  await work();
  const ms = performance.now() - start;
  const used = Object.entries(cpuMs()).map(([name, after]) => [name, after - (before[name] ?? 0)]);
  const { driver: _driver, receiver: _receiver, ...measured } = memoryMb();
  const { postgres: _postgres, nats: _nats, ...services } = measured;
  return { ms, cpuMs: Object.fromEntries(used), memoryMb: total(measured), servicesMb: total(services) };
}

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(Math.floor(values.length * share), values.length - 1)]!;
}
