import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Its input closes when the worker ends, even by `kill -9`. It then stops the command in hand, and clears up. */
const GUARD = `while read -r line; do group=$line; done
if [ -n "$group" ]; then kill -s TERM -- "-$group"; sleep 2; kill -s KILL -- "-$group"; fi
rm -rf -- "$1"`;

/** A worker's private folder, and the guard that outlives it. */
export class Workplace {
  readonly #root = mkdtempSync(join(tmpdir(), 'countersign-work-'));
  readonly #guard = spawn('/bin/sh', ['-c', GUARD, 'countersign-guard', this.#root], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  #used = 0;

  guard(group: number | undefined): void {
    this.#guard.stdin.write(`${group ?? ''}\n`);
  }

  /** Gives `use` an empty folder, which is removed after it. */
  async withFolder<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
    const folder = join(this.#root, String(++this.#used));
    mkdirSync(folder);
    try {
      return await use(folder);
    } finally {
      // A read-only folder that the command left must not cost the work that it did.
      await rm(folder, { recursive: true, force: true }).catch(({ message }: Error) =>
        console.error(`Cannot remove ${folder} (${message}). Delete it by hand.`),
      );
    }
  }

  close(): void {
    this.#guard.stdin.end();
  }
}
