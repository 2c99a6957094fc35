import { InvalidArgumentError, type Command } from 'commander';
import { requireScope, whoAmI, type Caller } from '@countersign/contracts';
import { clientCommand, connectAgent, type ClientFlags } from '../frame/connect.ts';
import { EXIT, UsageError } from '../frame/exit.ts';
import { cell } from '../frame/output.ts';
import { plainJson } from '../frame/plain.ts';
import { duration, whole } from '../frame/values.ts';
import { execute } from '../work/execute.ts';
import { judge } from '../work/judge.ts';
import type { Turn, Worker } from '../work/worker.ts';
import { Workplace } from '../work/workplace.ts';

const WEEK_S = 604_800;
/** After a request to stop, how long the server may take to hear of the ticket in hand. */
const STOP_PATIENCE_MS = 15_000;

interface Flags extends ClientFlags {
  readonly pool?: string;
  readonly accept?: boolean;
  readonly lease: number;
  readonly timeout: number;
  readonly once?: boolean;
  readonly drain?: boolean;
  readonly maxFailures: number;
}

export function define(command: Command): void {
  command
    .usage('[options] -- <command...>')
    .argument('<command...>', 'run for each ticket, with no shell; it reads the ticket on standard input')
    .passThroughOptions()
    .option('-p, --pool <pool>', "only this pool's tickets, and without --accept your own too")
    .option('--accept', 'judge submissions instead: status 0 accepts, any other returns')
    .option('--lease <duration>', 'how soon a dead worker loses its ticket', upToAWeek, 60)
    .option('--timeout <duration>', 'stop a command that runs longer, as failed', upToAWeek, 3600)
    .option('--once', 'exit after one ticket')
    .option('--drain', 'exit when no ticket is waiting')
    .option('--max-failures <n>', 'exit after blocking this many tickets in a row; 0 never does', whole, 5);
  command.addHelpText('after', '\nIt acts as the actor of COUNTERSIGN_TOKEN, never on your login.');
  clientCommand(command, 'work --pool writers -- claude -p', 'work --accept -- npm test').action(work);
}

function upToAWeek(text: string): number {
  const seconds = duration(text);
  if (seconds < 1 || seconds > WEEK_S) throw new InvalidArgumentError('Give a length from 1s to 7d.');
  return seconds;
}

async function work(argv: Worker['argv'], flags: Flags): Promise<void> {
  const { pool, accept, once, maxFailures } = flags;
  const me = await connectAgent(flags).call(whoAmI, {});
  checkFit(me, flags);
  const signal = stopSignal();
  const client = connectAgent(flags, {
    retryMs: Infinity,
    onRetry: ({ message }) => console.error(`${message} Trying again.`),
  });
  const workplace = new Workplace();
  const worker = {
    client,
    me,
    workplace,
    argv,
    pool,
    signal,
    leaseS: flags.lease,
    timeoutS: flags.timeout,
    waits: !flags.drain,
  };
  console.error(`${accept ? 'Judging' : 'Working'} as ${me.id}. Press Ctrl-C to stop.`);
  let failures = 0;
  try {
    for await (const turn of accept ? judge(worker) : execute(worker)) {
      report(turn, flags);
      failures = turn.outcome === 'blocked' ? failures + 1 : 0;
      if (once) {
        if (turn.outcome !== 'submitted' && turn.outcome !== 'accepted') process.exitCode = EXIT.failed;
        return;
      }
      if (maxFailures > 0 && failures >= maxFailures) {
        console.error(`The command failed on ${failures} tickets in a row. Check it, or raise --max-failures.`);
        process.exitCode = EXIT.failed;
        return;
      }
    }
  } catch (error) {
    if (error !== signal.reason) throw error;
  } finally {
    workplace.close();
  }
}

function checkFit(me: Caller, { pool, accept }: Flags): void {
  requireScope(me, accept ? 'judge' : 'work');
  if (accept || pool === undefined || me.pools.includes(pool)) return;
  throw new UsageError(
    `${me.id} is not in the pool ${pool}. Use the token of an actor that is, or have an admin add it.`,
  );
}

function stopSignal(): AbortSignal {
  const stopping = new AbortController();
  function giveUp(): void {
    console.error('Stopped at once. A ticket in hand is released when its lease ends.');
    process.exit(EXIT.failed);
  }
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(name, () => {
      if (stopping.signal.aborted) giveUp();
      stopping.abort();
      setTimeout(giveUp, STOP_PATIENCE_MS).unref();
    });
  }
  return stopping.signal;
}

function report(turn: Turn, { json }: Flags): void {
  const { task_code, outcome, reason } = turn;
  console.log(
    json ? plainJson(turn) : `${cell(task_code)} ${outcome}${reason ? `: ${cell(reason.split('\n')[0])}` : ''}`,
  );
}
