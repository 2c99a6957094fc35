import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SetupError } from '@countersign/database/errors';
import { listFolder, writeJson } from './files.ts';
import { birthOf, signalIfRunning } from './process-identity.ts';
import { becomesTrue } from './wait.ts';

const HOLDER = 'up';
const CLAIM_ATTEMPTS = 3;
const LEFTOVER_PATIENCE_MS = 15_000;

/** A process that works in a data folder. Each is an empty file in `running/`, named `NAME.PID.BIRTH`. */
interface Entry {
  readonly name: string;
  readonly pid: number;
  readonly birth: string | undefined;
}

const fileOf = (dataDir: string, { name, pid, birth }: Entry): string =>
  join(dataDir, 'running', `${name}.${pid}.${birth}`);

const isRunning = ({ pid, birth }: Entry): boolean => birth !== undefined && birthOf(pid) === birth;

function entriesOf(dataDir: string): Entry[] {
  return listFolder(join(dataDir, 'running')).map((file) => {
    const [name = '', pid, birth] = file.split('.');
    return { name, pid: Number(pid), birth };
  });
}

/** The id of the process that runs the stack in this folder, if one does. */
export function holderOf(dataDir: string): number | undefined {
  return entriesOf(dataDir).find((entry) => entry.name === HOLDER && isRunning(entry))?.pid;
}

/** A data folder that this process alone holds, and the record of the processes that it has started there. */
export class DataFolder {
  readonly path: string;
  readonly #entries = new Map<string, Entry>();

  private constructor(path: string) {
    this.path = path;
  }

  static async claim(dataDir: string): Promise<DataFolder> {
    const folder = new DataFolder(resolve(dataDir));
    try {
      mkdirSync(folder.file('running'), { recursive: true, mode: 0o700 });
      await folder.#hold();
    } catch (cause) {
      if (cause instanceof SetupError) throw cause;
      throw new SetupError(`Cannot keep data in ${folder.path} (${String(cause)}). Choose a folder with --data-dir.`, {
        cause,
      });
    }
    rmSync(folder.file('access.json'), { force: true });
    await Promise.all(
      entriesOf(folder.path)
        .filter((entry) => entry.name !== HOLDER || !isRunning(entry))
        .map((entry) => folder.#endLeftover(entry)),
    );
    return folder;
  }

  file(...names: string[]): string {
    return join(this.path, ...names);
  }

  noteStarted(name: string, pid: number): void {
    const entry = { name, pid, birth: birthOf(pid) };
    this.#entries.set(name, entry);
    writeFileSync(fileOf(this.path, entry), '');
    this.#writePids();
  }

  noteEnded(name: string): void {
    const entry = this.#entries.get(name);
    if (!entry) return;
    this.#entries.delete(name);
    this.#writePids();
    rmSync(fileOf(this.path, entry), { force: true });
  }

  release(): void {
    this.noteEnded(HOLDER);
  }

  #writePids(): void {
    const pids = [...this.#entries.values()].map(({ name, pid }) => [name, pid]);
    if (pids.length > 0) writeJson(this.file('pids.json'), Object.fromEntries(pids));
    else rmSync(this.file('pids.json'), { force: true });
  }

  /** Sign in first and look for others second: of two that start together, at least one sees the other. */
  async #hold(): Promise<void> {
    const self = { name: HOLDER, pid: process.pid, birth: birthOf(process.pid) };
    let holder = holderOf(this.path);
    for (let attempt = 0; holder === undefined && attempt < CLAIM_ATTEMPTS; attempt++) {
      writeFileSync(fileOf(this.path, self), '');
      const rivals = entriesOf(this.path).filter(({ name, pid }) => name === HOLDER && pid !== self.pid);
      if (!rivals.some(isRunning)) return this.noteStarted(HOLDER, self.pid);
      rmSync(fileOf(this.path, self));
      await sleep(Math.random() * 200);
      holder = holderOf(this.path);
    }
    throw new SetupError(
      `Countersign is already running on ${this.path}${holder ? ` (process ${holder})` : ''}. ` +
        'Stop it first, or choose another folder with --data-dir.',
    );
  }

  /** What a holder that was killed left behind. */
  async #endLeftover(entry: Entry): Promise<void> {
    for (const signal of ['SIGINT', 'SIGKILL'] as const) {
      if (!isRunning(entry)) break;
      signalIfRunning(entry.pid, signal);
      signalIfRunning(entry.pid, 'SIGCONT');
      await becomesTrue(() => !isRunning(entry), LEFTOVER_PATIENCE_MS);
    }
    rmSync(fileOf(this.path, entry), { force: true });
  }
}
