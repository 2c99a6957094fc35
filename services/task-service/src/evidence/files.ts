// Uploaded files live in PostgreSQL, in parts, so that one backup holds a ticket and its evidence.
import { sql, type Kysely } from 'kysely';
import { finishFile, getFilePart, putFilePart, Refusal } from '@countersign/contracts';
import { repeat, serve, transact } from '@countersign/messaging';
import type { Tables, TaskService } from '../tables.ts';

/** Far longer than the gateway lets a request last. */
const ABANDONED_AFTER_MS = 3_600_000;

export function serveFiles(service: TaskService): void {
  const { db } = service;

  serve(service, putFilePart, async ({ upload_id, part, base64 }) => {
    await db
      .insertInto('file_part')
      .values({ upload_id, part, data: Buffer.from(base64, 'base64') })
      .execute();
    return null;
  });

  serve(service, finishFile, (file) =>
    transact(service, async (unit) => {
      const stored = await unit.db
        .insertInto('file')
        .values(file)
        .onConflict((conflict) => conflict.column('sha256').doNothing())
        .returning('sha256')
        .executeTakeFirst();
      if (!stored) await unit.db.deleteFrom('file_part').where('upload_id', '=', file.upload_id).execute();
      return null;
    }),
  );

  serve(service, getFilePart, async ({ sha256, part }) => {
    const file = await db.selectFrom('file').selectAll().where('sha256', '=', sha256).executeTakeFirst();
    if (!file) throw new Refusal(404, 'file_not_found', `No stored file has the SHA-256 ${sha256}. Check the hash.`);
    const data = await readPart(db, file.upload_id, part);
    if (!data) throw new Refusal(500, 'file_damaged', `Part of ${sha256} is missing. Run \`countersign verify\`.`);
    return { bytes: file.bytes, base64: data.toString('base64') };
  });

  repeat(service, 'abandoned uploads', async () => {
    await sql`
      delete from file_part where created_at < now() - ${ABANDONED_AFTER_MS} * interval '1 ms'
        and not exists (select from file where file.upload_id = file_part.upload_id)`.execute(db);
    return ABANDONED_AFTER_MS;
  });
}

export async function readPart(db: Kysely<Tables>, upload_id: string, part: number): Promise<Buffer | undefined> {
  const row = await db
    .selectFrom('file_part')
    .select('data')
    .where((is) => is.and({ upload_id, part }))
    .executeTakeFirst();
  return row?.data;
}
