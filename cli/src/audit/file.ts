// An export or a checkpoint on disk: JSON Lines, between a line that says what it is and a line that counts the rest.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { z } from 'zod';
import { explainIssues } from '@countersign/contracts';
import { SetupError } from '@countersign/database/errors';
import { UsageError } from '../frame/exit.ts';
import { progress } from '../frame/output.ts';
import { plainJson } from '../frame/plain.ts';
import { cannotRead } from '../frame/read-file.ts';
import { saveFile } from '../frame/save-file.ts';

const header = z.object({
  countersign: z.enum(['export', 'checkpoint']),
  version: z.literal(1),
  created_at: z.string(),
});
const trailer = z.strictObject({ tickets: z.number().int() });
const HEADER_BYTES_MAX = 1024;
/** More than a page, so that the server makes the next one while this one is written. */
const ITEMS_AHEAD = 1000;

type Kind = z.infer<typeof header>['countersign'];

export interface Written {
  readonly file: string;
  readonly tickets: number;
  readonly sha256: string;
}

/** The file appears only when it is whole. An earlier one is never replaced: it may be the only proof of a history. */
export async function writeAuditFile(file: string, kind: Kind, items: AsyncIterable<object>): Promise<Written> {
  if (existsSync(file)) throw new UsageError(`${file} exists. Keep it, and give the new ${kind} another name.`);
  const digest = createHash('sha256');
  let tickets = 0;

  function line(value: object): string {
    const text = `${plainJson(value)}\n`;
    digest.update(text);
    return text;
  }

  async function* lines(): AsyncGenerator<string> {
    yield line({ countersign: kind, version: 1, created_at: new Date().toISOString() });
    for await (const item of Readable.from(items, { highWaterMark: ITEMS_AHEAD })) {
      if (++tickets % 1000 === 0) progress(`Wrote ${tickets} tickets`);
      yield line(item);
    }
    yield line({ tickets });
  }

  await saveFile(file, lines(), 0o600).finally(() => progress(''));
  return { file, tickets, sha256: digest.digest('hex') };
}

export interface AuditFile<Item> {
  readonly created_at: string;
  /** Throws at a line that is out of place or unreadable, and if the file was cut short. */
  readonly items: AsyncGenerator<Item>;
}

/** Items are given as the file has them, not as `shape` would trim them, since a hash covers every member. */
export async function readAuditFile<Item extends { number: number }>(
  file: string,
  kind: Kind,
  shape: z.ZodType<Item>,
): Promise<AuditFile<Item>> {
  const unreadable = (cause: unknown): never => {
    throw cannotRead(file, cause);
  };
  const handle = await open(file).catch(unreadable);
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(HEADER_BYTES_MAX), { position: 0 }).catch(unreadable);
  const [firstLine = ''] = buffer
    .toString('utf8', 0, bytesRead)
    .trim()
    .split(/[\r\n]/);
  const opening = header.safeParse(parsed(firstLine)).data;
  if (opening?.countersign !== kind) {
    await handle.close();
    const instead = opening ? `: it is the ${opening.countersign}` : '';
    throw new UsageError(
      `${file} is no Countersign ${kind} in UTF-8${instead}. \`countersign audit ${kind}\` makes one.`,
    );
  }

  async function* items(): AsyncGenerator<Item> {
    let [row, count, last] = [0, -1, -Infinity];
    let total: number | undefined;
    const damaged = (cause: string): SetupError => new SetupError(`${file} has been changed or damaged: ${cause}.`);
    for await (const text of handle.readLines({ highWaterMark: 256 * 1024 })) {
      row++;
      if (text.trim() === '') continue;
      if (total !== undefined) throw damaged(`line ${row} comes after its end`);
      if (++count === 0) continue;
      const value = parsed(text);
      if (value === undefined) throw damaged(`line ${row} is not JSON`);
      const { data, error } = shape.safeParse(value);
      if (error) {
        total = trailer.safeParse(value).data?.tickets;
        if (total === undefined) throw damaged(`line ${row}: ${explainIssues(error)}`);
        if (total !== count - 1) throw damaged(`it should hold ${total} tickets, but holds ${count - 1}`);
        continue;
      }
      if (data.number <= last) throw damaged(`line ${row} is repeated or out of order`);
      last = data.number;
      yield value as Item;
    }
    if (total === undefined) throw damaged('it is cut short');
  }
  return { created_at: opening.created_at, items: items() };
}

/** Undefined for text that is not JSON. */
function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
