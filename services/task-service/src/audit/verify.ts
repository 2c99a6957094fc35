import { createHash } from 'node:crypto';
import { sql, type Kysely, type Selectable } from 'kysely';
import { z } from 'zod';
import { cursorAt, readCursor, UPLOAD_PART_BYTES, verifyLedger, verifyTicket } from '@countersign/contracts';
import type { AuditFault, VerifyReport } from '@countersign/contracts';
import { serve } from '@countersign/messaging';
import { missingFiles } from '../evidence/cited.ts';
import { readPart } from '../evidence/files.ts';
import { requireTask } from '../ledger/view.ts';
import { auditTicket, uploadsIn } from '../rules/audit.ts';
import type { Tables, TaskService } from '../tables.ts';
import { readStretch } from './stretch.ts';

const FILES_PER_STRETCH = 200;
const FILE_BYTES_PER_STRETCH = 64 * 1024 * 1024;

/** First the tickets, from this number on; then the stored files, after this hash. */
const position = z.union([z.int(), z.string().regex(/^[\da-f]*$/)]);

export function serveVerify(service: TaskService): void {
  serve(service, verifyLedger, ({ query: { cursor } }) => {
    const at = readCursor(cursor, position);
    return typeof at === 'string' ? verifyFiles(service.db, at) : verifyTickets(service.db, at);
  });

  serve(service, verifyTicket, async ({ params: { task_code } }) => {
    const { id } = await requireTask(service.db, task_code);
    const { events, faults } = await verifyTickets(service.db, id, 1);
    return { events, faults };
  });
}

async function verifyTickets(db: Kysely<Tables>, from: number | undefined, size?: number): Promise<VerifyReport> {
  const { histories, orphans, next } = await readStretch(db, from, size);
  const faults = [...orphans];
  const citations: { task_code: string; sha256: string }[] = [];
  for (const { ticket, events } of histories) {
    const { task_code } = ticket;
    const found = auditTicket(ticket, events);
    faults.push(...found.map((fault) => ({ task_code, fault })));
    // Forged events may cite anything.
    if (found.length === 0) for (const sha256 of events.flatMap(uploadsIn)) citations.push({ task_code, sha256 });
  }
  const cited = citations.map(({ sha256 }) => sha256);
  const missing = await missingFiles(db, cited);
  for (const { task_code, sha256 } of citations) {
    if (missing.has(sha256)) faults.push({ task_code, fault: `its stored file ${sha256} is missing` });
  }
  const events = histories.reduce((sum, history) => sum + history.events.length, 0);
  return { tickets: histories.length, events, files: 0, faults, next_cursor: cursorAt(next ?? '') };
}

async function verifyFiles(db: Kysely<Tables>, after: string): Promise<VerifyReport> {
  const files = await db
    .selectFrom('file')
    .selectAll()
    .where('sha256', '>', after)
    .orderBy('sha256')
    .limit(FILES_PER_STRETCH)
    .execute();
  const report: VerifyReport = { tickets: 0, events: 0, files: 0, faults: [], next_cursor: null };
  let bytes = 0;
  for (const file of files) {
    if (!(await isIntact(db, file))) report.faults = report.faults.concat(await blame(db, file.sha256));
    report.files++;
    report.next_cursor = cursorAt(file.sha256);
    bytes += file.bytes;
    if (bytes > FILE_BYTES_PER_STRETCH) break;
  }
  return report;
}

async function isIntact(
  db: Kysely<Tables>,
  { sha256, upload_id, bytes }: Selectable<Tables['file']>,
): Promise<boolean> {
  const digest = createHash('sha256');
  let read = 0;
  for (let part = 0; part * UPLOAD_PART_BYTES < bytes; part++) {
    const data = await readPart(db, upload_id, part);
    if (!data) return false;
    digest.update(data);
    read += data.length;
  }
  return read === bytes && digest.digest('hex') === sha256;
}

/** No index leads from a file to its tickets, since only a fault needs one. */
async function blame(db: Kysely<Tables>, sha256: string): Promise<AuditFault[]> {
  const { rows } = await sql<{ task_code: string }>`
    select task_code from task where id in (
      select task_id from task_event where evidence @> ${JSON.stringify([{ kind: 'upload', sha256 }])})`.execute(db);
  const fault = `its stored file ${sha256} does not match its hash`;
  return rows.length > 0 ? rows.map(({ task_code }) => ({ task_code, fault })) : [{ task_code: '(no ticket)', fault }];
}
