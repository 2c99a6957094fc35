import { sql, type Kysely } from 'kysely';
import type { ReadSubmission } from '../ledger/ledger.ts';
import { uploadsIn } from '../rules/audit.ts';
import { refusalOf } from '../rules/read-command.ts';
import type { Tables } from '../tables.ts';

/** Those of the hashes that no stored file has. No hashes cost no statement. */
export async function missingFiles(db: Kysely<Tables>, hashes: readonly string[]): Promise<Set<string>> {
  if (hashes.length === 0) return new Set();
  const { rows } = await sql<{ hash: string }>`
    select hash from unnest(${hashes}::text[]) hash where not exists (select from file where sha256 = hash)`.execute(
    db,
  );
  return new Set(rows.map(({ hash }) => hash));
}

/** Stored files are never removed, so this needs no lock. The refusal is not remembered: upload, and send it again. */
export async function refuseUnknownUploads(db: Kysely<Tables>, read: ReadSubmission[]): Promise<ReadSubmission[]> {
  const missing = await missingFiles(db, read.flatMap(cited));
  if (missing.size === 0) return read;
  return read.map((entry) => {
    const hash = cited(entry).find((sha256) => missing.has(sha256));
    if (!hash || !('command' in entry)) return entry;
    const message = `No stored file has the SHA-256 ${hash}. Upload it first, or cite it with kind "file".`;
    return { sender: entry.sender, answer: refusalOf(entry.command, { code: 'unknown_upload', message }) };
  });
}

function cited(entry: ReadSubmission): string[] {
  return 'command' in entry && entry.command.type === 'receipt' ? uploadsIn(entry.command) : [];
}
