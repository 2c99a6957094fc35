import { appendFileSync, existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';

const LOG_BYTES_MAX = 10 * 1024 * 1024;
const TAIL_CHARS = 1500;

/** `logs/NAME.log`. When full it becomes `NAME.log.1`, which replaces the one before. */
export class LogFile {
  readonly path: string;
  #bytes: number;
  #tail = '';
  #failing = false;

  constructor(dataDir: string, name: string) {
    mkdirSync(join(dataDir, 'logs'), { recursive: true, mode: 0o700 });
    this.path = join(dataDir, 'logs', `${name}.log`);
    this.#bytes = statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
  }

  /** The last whole lines written, to explain a failure. */
  get tail(): string {
    return (this.#tail.length < TAIL_CHARS ? this.#tail : this.#tail.replace(/^.*\n(?=.)/, '')).trimEnd();
  }

  write(text: string): void {
    this.#tail = (this.#tail + text).slice(-TAIL_CHARS);
    try {
      // A file is cut only between lines, so that each holds whole records.
      const cut = this.#bytes >= LOG_BYTES_MAX ? text.lastIndexOf('\n') + 1 : 0;
      if (cut > 0) {
        this.#append(text.slice(0, cut));
        if (existsSync(this.path)) renameSync(this.path, `${this.path}.1`);
        this.#bytes = 0;
      }
      this.#append(text.slice(cut));
      this.#failing = false;
    } catch (error) {
      // A full disk must not take the supervisor down with it.
      if (!this.#failing) console.error(`Cannot write ${this.path}, so log lines are being lost: ${String(error)}`);
      this.#failing = true;
    }
  }

  #append(text: string): void {
    appendFileSync(this.path, text, { mode: 0o600 });
    this.#bytes += Buffer.byteLength(text);
  }
}
