import { basename } from 'node:path';
import type { Command } from 'commander';
import type { Client } from '@countersign/client';
import { UPLOAD_BYTES_MAX, type EvidenceItem, type TicketAction } from '@countersign/contracts';
import { clientCommand, connect, type ClientFlags } from '../frame/connect.ts';
import { print, progress } from '../frame/output.ts';
import { bytesOf, checkUpload } from '../frame/read-file.ts';
import { duration, repeated, whole } from '../frame/values.ts';
import { warnOfEmptyPool } from './empty-pool.ts';
import { MOVES } from './moves.ts';
import { addAssignment, addContent, contentOf, type ContentFlags } from './options.ts';

interface Flags extends ClientFlags, ContentFlags {
  readonly reason?: string;
  readonly evidence?: string;
  readonly link?: string[];
  readonly file?: string[];
  readonly title?: string;
  readonly lease?: number;
  readonly seq?: number;
  readonly receiptId?: string;
  readonly as?: string;
}

/** Defines the move that the command is named after. */
export function define(command: Command): void {
  const action = command.name() as TicketAction;
  command.argument('<task_code>').option('-r, --reason <text>', 'why');
  if (['submit', 'accept', 'return', 'block'].includes(action)) {
    command
      .option('-e, --evidence <ref>', 'a link, hash or commit that shows it')
      .option('--link <url>', 'a further link; repeatable', repeated)
      .option('-f, --file <path>', 'a file to store as evidence; repeatable', repeated);
  }
  if (action === 'start')
    command.option('--lease <duration>', 'release it unless a heartbeat comes this often', duration);
  if (action === 'dispatch' || action === 'reassign') addAssignment(command);
  if (action === 'reassign') command.option('-a, --acceptor <id>', 'who judges the work');
  if (action === 'amend') addContent(command.option('-t, --title <text>', 'the new title'));
  command
    .option('--seq <n>', 'the last event that you saw; refused if there is a later one (default: the latest)', whole)
    .option('--receipt-id <id>', 'a key of your own, which makes a repeat harmless')
    .option('--as <actor>', 'an actor that you speak for');
  clientCommand(command, `task ${action} OPS-101 ${MOVES[action].example ?? ''}`.trimEnd()).action(
    (task_code: string, flags: Flags) => move(task_code, action, flags),
  );
}

async function move(task_code: string, action: TicketAction, flags: Flags): Promise<void> {
  const client = connect(flags);
  const { reason, title, evidence: evidence_ref, lease: lease_s, receiptId: receipt_id, as: actor } = flags;
  const seq = flags.seq ?? (await client.seenFor(task_code, { receipt_id, actor })).seq;
  const evidence = await evidenceOf(client, flags);
  const details = { ...contentOf(flags), reason, title, evidence_ref, evidence, lease_s, receipt_id, actor };
  print(
    flags,
    await client.act({ task_code, seq }, action, details),
    ({ outcome, status, seq: now }) =>
      `${task_code} ${outcome === 'duplicate' ? 'was already made' : 'is'} ${status} (seq ${now}).`,
  );
  if (flags.pool || action === 'dispatch') await warnOfEmptyPool(client, task_code);
}

async function evidenceOf(client: Client, { link = [], file = [] }: Flags): Promise<EvidenceItem[] | undefined> {
  for (const path of file) checkUpload(path, UPLOAD_BYTES_MAX, 'Give a link to it.');
  const items = link.map((url): EvidenceItem => ({ kind: 'link', url }));
  for (const path of file) {
    progress(`Uploading ${path}`);
    items.push(await client.upload(basename(path), bytesOf(path)).finally(() => progress('')));
  }
  return items.length > 0 ? items : undefined;
}
