import { hash } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Client } from '@countersign/client';
import {
  EVIDENCE_ITEMS_MAX,
  storable,
  UPLOAD_BYTES_MAX,
  type EvidenceItem,
  type TicketEvent,
} from '@countersign/contracts';
import type { Ending } from './run.ts';

const EXCERPT_CHARS = 2000;
/** The command and its output are items too. */
const FILES_MAX = EVIDENCE_ITEMS_MAX - 2;
const NAME_CHARS_MAX = 255;
const STDOUT_NAME = 'stdout.txt';
const EMPTY_SHA256 = hash('sha256', '');

/** The files cannot be evidence as they are. The message is for whoever gets the blocked ticket. */
export class UnfitFiles extends Error {}

export function endOf(text: string): string {
  return storable(stripVTControlCharacters(text).trimEnd().slice(-EXCERPT_CHARS), EXCERPT_CHARS);
}

/** Only its leading plain words, as in `npm test`: an option may hold a secret, and the ledger forgets nothing. */
export function commandName([program = '', ...args]: readonly string[]): string {
  const end = args.findIndex((word) => !/^[\p{L}./][\p{L}\p{N}./_-]{0,99}$/u.test(word));
  return [basename(program), ...(end < 0 ? args : [...args.slice(0, end), '…'])].slice(0, 5).join(' ');
}

export function commandItem(argv: readonly string[], { exitCode, stdout }: Ending): EvidenceItem {
  const excerpt = endOf(stdout.subarray(-4 * EXCERPT_CHARS).toString());
  return { kind: 'command', command: commandName(argv), exit_code: exitCode, sha256: hash('sha256', stdout), excerpt };
}

export async function uploadStdout(client: Client, { stdout }: Ending): Promise<EvidenceItem[]> {
  return stdout.length > 0 ? [await client.upload(STDOUT_NAME, stdout)] : [];
}

export async function uploadFolder(client: Client, folder: string): Promise<EvidenceItem[]> {
  const items: EvidenceItem[] = [];
  for (const name of readable(() => filesIn(folder, '', []))) {
    const content = readable(() => readFileSync(join(folder, name)));
    // The ledger stores no empty file, and its hash says all of it.
    items.push(content.length > 0 ? await client.upload(name, content) : { kind: 'file', name, sha256: EMPTY_SHA256 });
  }
  return items;
}

/** What the command leaves behind may fail its ticket, but never the worker, whose successor would fail on it too. */
function readable<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    if (cause instanceof UnfitFiles) throw cause;
    throw new UnfitFiles(`its output cannot be read (${(cause as Error).message}).`, { cause });
  }
}

function filesIn(folder: string, name: string, found: string[]): string[] {
  const path = join(folder, name);
  const entry = lstatSync(path, { throwIfNoEntry: false });
  if (entry?.isDirectory()) {
    for (const inner of readdirSync(path).sort()) filesIn(folder, join(name, inner), found);
  } else if (!entry?.isFile()) {
    throw new UnfitFiles(`"${name || '.'}" in its output folder is a link, or no plain file. Have it write a copy.`);
  } else if (entry.size > UPLOAD_BYTES_MAX || name.length > NAME_CHARS_MAX || !name.trim()) {
    throw new UnfitFiles(
      `"${name}" is over ${UPLOAD_BYTES_MAX / 2 ** 20} MiB, or its name is blank or over ${NAME_CHARS_MAX} characters.`,
    );
  } else if (found.push(name) > FILES_MAX) {
    throw new UnfitFiles(`it left over ${FILES_MAX} files. Have it pack them into an archive.`);
  }
  return found;
}

/** Saves a submission's stored files. One whose name is taken, or is no safe relative path, is named by its hash. */
export async function downloadInto(client: Client, folder: string, submission: TicketEvent | undefined): Promise<void> {
  for (const item of submission?.evidence ?? []) {
    const isEmpty = item.kind === 'file' && item.sha256 === EMPTY_SHA256;
    if (item.kind !== 'upload' && !isEmpty) continue;
    const steps = item.name.split('/');
    const isFree = steps.every((step, depth) => {
      if (/^\.{0,2}$/.test(step) || Buffer.byteLength(step) > NAME_CHARS_MAX) return false;
      const path = join(folder, ...steps.slice(0, depth + 1));
      return !existsSync(path) || (depth < steps.length - 1 && lstatSync(path).isDirectory());
    });
    const path = isFree ? join(folder, item.name) : join(mkdtempSync(join(folder, 'renamed-')), item.sha256);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, isEmpty ? '' : await client.download(item.sha256));
  }
}
