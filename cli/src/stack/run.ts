import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { basename } from 'node:path';
import { text } from 'node:stream/consumers';
import { SetupError } from '@countersign/database/errors';

/** Runs a program to its end and returns its output. */
export async function run(
  program: string,
  args: readonly string[],
  { input, ...options }: SpawnOptions & { input?: string } = {},
): Promise<string> {
  const child = spawn(program, args, options);
  let inputError = '';
  child.stdin?.on('error', (error) => (inputError = error.message)).end(input);
  const [[code, signal], output, errors] = await Promise.all([
    once(child, 'close'),
    child.stdout ? text(child.stdout) : '',
    child.stderr ? text(child.stderr) : '',
  ]);
  if (code === 0) return output;
  throw new SetupError(`${basename(program)} failed (${signal ?? code}): ${(errors || output || inputError).trim()}`);
}
