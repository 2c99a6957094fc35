import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import type { Readable } from 'node:stream';
import { UPLOAD_BYTES_MAX } from '@countersign/contracts';
import { UsageError } from '../frame/exit.ts';
import { withoutOurSecrets } from './environment.ts';
import type { Workplace } from './workplace.ts';

/** Between asking a command to stop and killing it; also how long its own children may keep its output open. */
const STOP_PATIENCE_MS = 5000;
const TAIL_BYTES = 8192;

export interface Job {
  readonly argv: readonly [string, ...string[]];
  readonly input: string;
  readonly env: Readonly<Record<string, string>>;
  readonly timeoutS: number;
  readonly signal: AbortSignal;
}

export interface Ending {
  readonly exitCode: number;
  /** Absent when it succeeded; otherwise such as "exited with status 2". */
  readonly failure?: string;
  readonly stdout: Buffer;
  /** The end of both outputs, as a terminal would have shown them. */
  readonly tail: string;
}

/** Runs the command with no shell, in a process group of its own, so that stopping it stops all that it started. */
export async function runCommand(workplace: Workplace, job: Job): Promise<Ending> {
  const [program, ...args] = job.argv;
  job.signal.throwIfAborted();
  const child = spawn(program, args, { env: { ...withoutOurSecrets(process.env), ...job.env }, detached: true });
  await once(child, 'spawn').catch((cause: NodeJS.ErrnoException) => {
    throw new UsageError(`Cannot run ${program} (${cause.code}). Check the command after --.`, { cause });
  });
  const group = child.pid as number;
  workplace.guard(group);

  let stoppedFor: string | undefined;
  const timers = [setTimeout(() => stop(`ran for over ${job.timeoutS} s`), job.timeoutS * 1000)];
  function stop(why?: string): void {
    stoppedFor ??= why;
    signalGroup(group, 'SIGTERM');
    timers.push(setTimeout(kill, STOP_PATIENCE_MS));
  }
  function kill(): void {
    signalGroup(group, 'SIGKILL');
    for (const output of [child.stdout, child.stderr]) output.destroy();
  }
  const abort = (): void => stop('was stopped');
  job.signal.addEventListener('abort', abort);
  if (job.signal.aborted) abort();
  child.once('exit', () => stop());

  // A command need not read its input.
  child.stdin.on('error', () => child.stdin.destroy()).end(job.input);
  const tail = tailOf(child.stdout, child.stderr);
  const chunks: Buffer[] = [];
  let bytes = 0;
  child.stdout.on('data', (chunk: Buffer) => {
    if ((bytes += chunk.length) <= UPLOAD_BYTES_MAX) chunks.push(chunk);
    else if (!stoppedFor) stop(`printed over ${UPLOAD_BYTES_MAX / 2 ** 20} MiB`);
  });

  const [code, signal] = (await once(child, 'close')) as [number, null] | [null, NodeJS.Signals];
  for (const timer of timers) clearTimeout(timer);
  job.signal.removeEventListener('abort', abort);
  workplace.guard(undefined);
  const failure = stoppedFor ?? (signal ? `was ended by ${signal}` : code ? `exited with status ${code}` : undefined);
  return {
    exitCode: signal ? 128 + constants.signals[signal] : code,
    failure,
    stdout: Buffer.concat(chunks),
    tail: tail(),
  };
}

/** Also passes the outputs on, for whoever watches the worker. */
function tailOf(...outputs: Readable[]): () => string {
  let tail = Buffer.alloc(0);
  for (const output of outputs) {
    output.on('data', (chunk: Buffer) => (tail = Buffer.concat([tail, chunk]).subarray(-TAIL_BYTES)));
    output.pipe(process.stderr, { end: false });
  }
  return () => tail.toString();
}

function signalGroup(group: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-group, signal);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}
