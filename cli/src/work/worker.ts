import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Client } from '@countersign/client';
import { hasScope, Refusal, type Caller, type TicketWithEvents } from '@countersign/contracts';
import { briefOf, lastOf } from './brief.ts';
import { downloadInto } from './evidence.ts';
import { runCommand, type Ending, type Job } from './run.ts';
import type { Workplace } from './workplace.ts';

export interface Worker extends Pick<Job, 'argv' | 'timeoutS'> {
  /** It waits out any outage. */
  readonly client: Client;
  readonly me: Caller;
  readonly workplace: Workplace;
  readonly pool?: string;
  readonly leaseS: number;
  /** Whether to wait when there is nothing to do. */
  readonly waits: boolean;
  /** Aborted when the worker is asked to stop. */
  readonly signal: AbortSignal;
}

/** What became of one ticket. `lost` means that it moved on without this worker. */
export interface Turn {
  readonly task_code: string;
  readonly outcome: 'submitted' | 'blocked' | 'released' | 'accepted' | 'returned' | 'lost';
  readonly reason?: string;
}

/** The ticket is no longer this worker's to move. */
export function isLost(error: unknown): error is Refusal {
  return (
    error instanceof Refusal &&
    ['stale_seq', 'wrong_state', 'not_your_move', 'not_independent', 'claim_ended'].includes(error.code)
  );
}

interface Task {
  readonly ticket: TicketWithEvents;
  readonly folder: string;
  readonly closing: string;
  readonly signal: AbortSignal;
}

export const outputFolder = (folder: string): string => join(folder, 'output');

/** Hands a ticket to the command: as Markdown on its input, as a JSON file, and with the last submission's files. */
export async function runOn(worker: Worker, { ticket, folder, closing, signal }: Task): Promise<Ending> {
  const { client, me, argv, timeoutS } = worker;
  const env = {
    COUNTERSIGN_TASK_CODE: ticket.task_code,
    COUNTERSIGN_TASK_FILE: join(folder, 'ticket.json'),
    COUNTERSIGN_EVIDENCE_DIR: join(folder, 'evidence'),
    COUNTERSIGN_OUTPUT_DIR: outputFolder(folder),
  };
  const mayRead = hasScope(me, 'read');
  const comments = mayRead ? await client.comments(ticket.task_code, { signal }) : [];
  writeFileSync(env.COUNTERSIGN_TASK_FILE, JSON.stringify({ ...ticket, comments }));
  mkdirSync(env.COUNTERSIGN_EVIDENCE_DIR);
  mkdirSync(env.COUNTERSIGN_OUTPUT_DIR);
  if (mayRead) await downloadInto(client, env.COUNTERSIGN_EVIDENCE_DIR, lastOf(ticket, 'submit'));
  return runCommand(worker.workplace, { argv, timeoutS, env, signal, input: briefOf(ticket, comments, closing) });
}
