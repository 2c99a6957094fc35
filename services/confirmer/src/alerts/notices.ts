import { sql } from 'kysely';
import { raiseAlerts, resolveAlerts } from '@countersign/alerts';
import { alertNoticed } from '@countersign/contracts';
import { consume, transact } from '@countersign/messaging';
import type { Confirmer } from '../tables.ts';

/** Raises and resolves alerts for the other services. */
export function takeNotices(service: Confirmer): void {
  consume(service, alertNoticed, (notices) =>
    transact(service, async (unit) => {
      for (const notice of notices.toSorted((a, b) => a.cause.localeCompare(b.cause) || a.at.localeCompare(b.at))) {
        const { rows } = await sql`insert into alert_notice values (${notice.cause}, ${notice.at})
          on conflict (cause) do update set at = excluded.at where alert_notice.at < excluded.at
          returning cause`.execute(unit.db);
        if (rows.length === 0) continue;
        if (notice.state === 'firing') await raiseAlerts(unit, [notice]);
        else await resolveAlerts(unit, sql`cause = ${notice.cause}`);
      }
    }),
  );
}
