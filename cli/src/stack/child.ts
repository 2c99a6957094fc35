import { spawn, type ChildProcess } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { SetupError } from '@countersign/database/errors';
import type { DataFolder } from './data-folder.ts';
import { LogFile } from './log-file.ts';
import { becomesTrue } from './wait.ts';

/** Long, since PostgreSQL may have a crash to recover from. */
const START_PATIENCE_MS = 300_000;
const STOP_PATIENCE_MS = 20_000;

export interface Program {
  readonly name: string;
  /** Starts it with piped output and `detached`, so that Ctrl-C reaches us alone and we choose the order of stopping. */
  spawn(): ChildProcess;
  /** Called once per start; the function that it returns is polled. */
  readiness(process: ChildProcess): () => boolean | Promise<boolean>;
}

/** A program that can be stopped, killed and started again. Emits `died` when it ends unasked after a good start. */
export class Child extends EventEmitter<{ died: [how: string]; output: [text: string] }> {
  readonly name: string;
  readonly log: LogFile;
  readonly #folder: DataFolder;
  readonly #program: Program;
  #run: { readonly process: ChildProcess; readonly ended: Promise<void>; wanted: boolean } | undefined;

  constructor(folder: DataFolder, program: Program) {
    super();
    this.name = program.name;
    this.log = new LogFile(folder.path, program.name);
    this.#folder = folder;
    this.#program = program;
  }

  get pid(): number | undefined {
    return this.#run?.process.pid;
  }

  /** Resolves once it is ready for work. */
  async start(givingUp?: AbortSignal): Promise<void> {
    if (this.#run) return;
    givingUp?.throwIfAborted();
    const process = this.#program.spawn();
    if (process.pid === undefined) {
      const [cause] = (await once(process, 'error')) as [Error];
      throw new SetupError(`Cannot run ${this.name}: ${cause.message}`, { cause });
    }
    for (const output of [process.stdout, process.stderr]) {
      output?.setEncoding('utf8').on('data', (text: string) => {
        this.log.write(text);
        this.emit('output', text);
      });
    }
    const isReady = this.#program.readiness(process);
    const guard = stopWhenWeDie(process.pid);
    let ready = false;
    const run = {
      process,
      wanted: true,
      // `close` also waits for PostgreSQL's backends, which share the pipes and would block a new server.
      ended: once(process, 'close').then(([code, signal]) => {
        this.#run = undefined;
        this.#folder.noteEnded(this.name);
        if (ready && run.wanted) this.emit('died', signal ? `signal ${signal}` : `exit code ${code}`);
      }),
    };
    process.once('exit', () => guard.kill('SIGKILL'));
    this.#run = run;
    this.#folder.noteStarted(this.name, process.pid);

    const isOver = (): boolean => this.#run !== run || Boolean(givingUp?.aborted);
    ready = (await becomesTrue(() => isOver() || isReady(), START_PATIENCE_MS)) && !isOver();
    if (ready) return;
    if (this.#run === run) await this.stop();
    givingUp?.throwIfAborted();
    throw new SetupError(`${this.name} did not start. The end of ${this.log.path} says:\n${this.log.tail}`);
  }

  /** Asks it to finish, and kills it if it does not. */
  async stop(): Promise<void> {
    const overdue = setTimeout(() => this.signal('SIGKILL'), STOP_PATIENCE_MS);
    await this.#end('SIGINT').finally(() => clearTimeout(overdue));
  }

  kill(): Promise<void> {
    return this.#end('SIGKILL');
  }

  signal(signal: NodeJS.Signals): void {
    this.#run?.process.kill(signal);
  }

  async #end(signal: NodeJS.Signals): Promise<void> {
    const run = this.#run;
    if (!run) return;
    run.wanted = false;
    this.signal(signal);
    // A frozen process handles no signal until it is continued.
    this.signal('SIGCONT');
    await run.ended;
  }
}

/** The shell's input closes when this process ends, even by `kill -9`. */
function stopWhenWeDie(pid: number): ChildProcess {
  const script = `read -r _; kill -INT $1; kill -CONT $1; n=${STOP_PATIENCE_MS / 1000}
    while kill -0 $1; do if [ $((n -= 1)) -lt 0 ]; then kill -KILL $1; break; fi; sleep 1; done`;
  return spawn('/bin/sh', ['-c', script, 'countersign-guard', String(pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
}
