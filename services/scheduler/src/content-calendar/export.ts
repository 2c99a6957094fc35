import { buffer } from 'node:stream/consumers';
import { sql } from 'kysely';
import { exportContentCalendar, Refusal, type ScheduleVersion } from '@countersign/contracts';
import { serve } from '@countersign/messaging';
import { CONTENT_TYPES, writeTable } from '@countersign/tables';
import type { Scheduler } from '../tables.ts';
import { COLUMNS, isEntry, refusingFileFaults, ROWS_MAX } from './columns.ts';

export function serveExport(service: Scheduler): void {
  serve(service, exportContentCalendar, async ({ query: { from, until, ...options } }) => {
    const at = sql`(settings ->> 'at')::timestamptz`;
    const { rows } = await sql<{ settings: ScheduleVersion }>`
      select settings from schedule
      where settings ? 'literal' and ${at} >= ${from ?? '-infinity'} and ${at} < ${until ?? 'infinity'}
      order by ${at}, id limit ${ROWS_MAX + 1}`.execute(service.db);
    if (rows.length > ROWS_MAX) {
      throw new Refusal(400, 'export_too_large', `There are more than ${ROWS_MAX} posts. Narrow from and until.`);
    }
    const entries = rows
      .filter(({ settings }) => isEntry(settings))
      .map(({ settings: { id, at: time, title, template: text, channels, owner, enabled } }) => ({
        id,
        at: time,
        title,
        text,
        channels,
        owner,
        enabled,
      }));
    const file = await refusingFileFaults(() => buffer(writeTable(entries, { ...options, columns: COLUMNS })));
    return { file: file.toString('base64'), content_type: CONTENT_TYPES[options.format], rows: entries.length };
  });
}
