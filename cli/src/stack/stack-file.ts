import { existsSync } from 'node:fs';
import { SetupError } from '@countersign/database/errors';
import type { DataFolder } from './data-folder.ts';
import { newPassword, readJson, writeJson } from './files.ts';
import { freePort, isFree } from './ports.ts';

type Listener = 'postgres' | 'nats' | 'gateway';

export interface Passwords {
  readonly superuser: string;
  readonly database: string;
  readonly nats: string;
}

/** What a data folder remembers between runs, in `stack.json`. */
export class StackFile {
  readonly passwords: Passwords;
  readonly #ports: Partial<Record<Listener, number>>;
  readonly #file: string;

  constructor(folder: DataFolder) {
    this.#file = folder.file('stack.json');
    const saved = readJson<{ passwords: Passwords; ports: Partial<Record<Listener, number>> }>(this.#file);
    if (!saved && existsSync(folder.file('postgres'))) {
      throw new SetupError(
        `${this.#file}, which holds the database's passwords, is missing. Restore it from a backup.`,
      );
    }
    this.passwords = saved?.passwords ?? { superuser: newPassword(), database: newPassword(), nats: newPassword() };
    this.#ports = saved?.ports ?? {};
  }

  /** The port used last time, or else the preferred one; a free one if that is taken. */
  async choosePort(listener: Listener, host: string, say: (line: string) => void, preferred?: number): Promise<number> {
    const usual = this.#ports[listener] ?? preferred;
    const port = usual !== undefined && (await isFree(host, usual)) ? usual : await freePort(host);
    if (usual !== undefined && port !== usual) say(`Port ${usual} is taken, so ${listener} now listens on ${port}.`);
    return this.rememberPort(listener, port);
  }

  rememberPort(listener: Listener, port: number): number {
    if (this.#ports[listener] !== port) {
      this.#ports[listener] = port;
      writeJson(this.#file, { ports: this.#ports, passwords: this.passwords });
    }
    return port;
  }
}
