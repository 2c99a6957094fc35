import { pause, type MoveDetails } from '@countersign/client';
import { CLAIM_WAIT_S_MAX, type TicketWithEvents } from '@countersign/contracts';
import { commandItem, commandName, endOf, UnfitFiles, uploadFolder, uploadStdout } from './evidence.ts';
import { isLost, outputFolder, runOn, type Turn, type Worker } from './worker.ts';

const OUTCOMES = { submit: 'submitted', block: 'blocked', release: 'released' } as const;
type Move = [keyof typeof OUTCOMES, MoveDetails];

/** Claims tickets one at a time, and runs the command on each. */
export async function* execute(worker: Worker): AsyncGenerator<Turn> {
  const { client, pool, leaseS: lease_s, waits, signal } = worker;
  while (!signal.aborted) {
    const ticket = await client
      .claim({ pool, lease_s, wait_s: waits ? CLAIM_WAIT_S_MAX : 0 }, { signal })
      .catch((error: unknown) => {
        // A claim that was answered too late: its lease had ended by the time that the retry came through.
        if (!isLost(error)) throw error;
      });
    if (ticket) yield await turnOn(worker, ticket);
    else if (ticket === null && !waits) return;
  }
}

async function turnOn(worker: Worker, ticket: TicketWithEvents): Promise<Turn> {
  const { task_code } = ticket;
  const holding = new AbortController();
  const stop = (): void => holding.abort();
  worker.signal.addEventListener('abort', stop);
  if (worker.signal.aborted) stop();
  const lease = keepLease(worker, ticket, holding);
  try {
    const move = await worker.workplace.withFolder((folder) => work(worker, ticket, folder, holding.signal));
    return await settle(worker, ticket, move);
  } catch (error) {
    const cause: unknown = (stop(), await lease) ?? error;
    if (isLost(cause)) return { task_code, outcome: 'lost', reason: cause.message };
    // The ticket is not at fault, so another worker may have it at once.
    const released = await settle(worker, ticket, ['release', { reason: 'Its worker stopped.' }]);
    if (worker.signal.aborted) return released;
    throw cause;
  } finally {
    stop();
    worker.signal.removeEventListener('abort', stop);
  }
}

/** Sends heartbeats until `holding` ends. If one is refused, it ends `holding` and gives the refusal. */
async function keepLease(
  { client, leaseS }: Worker,
  ticket: TicketWithEvents,
  holding: AbortController,
): Promise<unknown> {
  const { signal } = holding;
  try {
    for (;;) {
      await pause((leaseS * 1000) / 3, signal);
      await client.heartbeat(ticket, { signal });
    }
  } catch (error) {
    if (signal.aborted) return undefined;
    holding.abort();
    return error;
  }
}

async function work(worker: Worker, ticket: TicketWithEvents, folder: string, signal: AbortSignal): Promise<Move> {
  const { client, argv } = worker;
  const closing = `What you print is submitted to ${ticket.acceptor} as evidence, with any files that you save in ${outputFolder(folder)}. If you cannot do the work, say why and exit with a status other than 0.`;
  const ending = await runOn(worker, { ticket, folder, closing, signal });
  signal.throwIfAborted();
  const evidence = [commandItem(argv, ending), ...(await uploadStdout(client, ending))];
  const command = commandName(argv);
  if (ending.failure)
    return ['block', { evidence, reason: `${command} ${ending.failure}.\n${endOf(ending.tail)}`.trim() }];
  try {
    return ['submit', { evidence: [...evidence, ...(await uploadFolder(client, outputFolder(folder)))] }];
  } catch (error) {
    if (!(error instanceof UnfitFiles)) throw error;
    return ['block', { evidence, reason: `${command} succeeded, but ${endOf(error.message)}` }];
  }
}

async function settle({ client }: Worker, claim: TicketWithEvents, [action, details]: Move): Promise<Turn> {
  const { task_code } = claim;
  try {
    await client.act(claim, action, details).catch(async (error: unknown) => {
      if (!isLost(error)) throw error;
      // An amendment raises `seq` and leaves the lease; a heartbeat tells the two cases apart.
      await client.act(await client.heartbeat(claim), action, details);
    });
    return { task_code, outcome: OUTCOMES[action], reason: details.reason };
  } catch (error) {
    if (!isLost(error)) throw error;
    return { task_code, outcome: 'lost', reason: error.message };
  }
}
