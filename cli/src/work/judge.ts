import { FEED_WAIT_S_MAX, getInbox, hasScope, readFeed, type TicketWithEvents } from '@countersign/contracts';
import { commandItem, commandName, endOf, uploadStdout } from './evidence.ts';
import { isLost, runOn, type Turn, type Worker } from './worker.ts';

const CLOSING =
  'Judge the last submission. Exit with status 0 to accept it; otherwise, print what is wrong and exit with another.';

/** Runs the command on each submission that waits for this actor's verdict. */
export async function* judge(worker: Worker): AsyncGenerator<Turn> {
  const { client, pool, waits, signal } = worker;
  for (;;) {
    // Taken before the inbox is read, so that a submission in between ends the wait.
    const { next_cursor: cursor } = await client.call(readFeed, { query: { cursor: 'now' } }, { signal });
    let judged = false;
    for await (const listed of client.items(getInbox, { query: { limit: 200 } }, { signal })) {
      if (listed.status !== 'submitted' || (pool !== undefined && listed.pool !== pool)) continue;
      const ticket = await client.ticket(listed.task_code, { signal });
      if (!ticket.next_moves.includes('accept')) continue;
      judged = true;
      yield await worker.workplace.withFolder((folder) => turnOn(worker, ticket, folder));
    }
    if (judged) continue;
    if (!waits) return;
    await client.call(
      readFeed,
      { query: { cursor, actions: 'submit,reassign', limit: 1, wait_s: FEED_WAIT_S_MAX } },
      { signal },
    );
  }
}

async function turnOn(worker: Worker, ticket: TicketWithEvents, folder: string): Promise<Turn> {
  const { client, me, argv, signal } = worker;
  const { task_code } = ticket;
  const ending = await runOn(worker, { ticket, folder, closing: CLOSING, signal });
  signal.throwIfAborted();
  const evidence = [commandItem(argv, ending), ...(hasScope(me, 'work') ? await uploadStdout(client, ending) : [])];
  const reason = ending.failure && `${commandName(argv)} ${ending.failure}.\n${endOf(ending.tail)}`.trim();
  try {
    // `ticket` is as the command saw it, so this verdict cannot fall on a later submission.
    await client.act(ticket, reason ? 'return' : 'accept', { reason, evidence });
    return { task_code, outcome: reason ? 'returned' : 'accepted', reason };
  } catch (error) {
    if (!isLost(error)) throw error;
    return { task_code, outcome: 'lost', reason: error.message };
  }
}
