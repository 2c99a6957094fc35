import type { Selectable } from 'kysely';
import { z } from 'zod';
import { listAlerts, readCursor, toPage, type Alert } from '@countersign/contracts';
import { serve } from '@countersign/messaging';
import type { AlertRow, Confirmer } from '../tables.ts';

export function serveAlerts(service: Confirmer): void {
  serve(service, listAlerts, async ({ query: { state, limit, cursor } }) => {
    const before = readCursor(cursor, z.number().int());
    let query = service.db.selectFrom('alert').selectAll();
    if (state) query = query.where('resolved_at', state === 'firing' ? 'is' : 'is not', null);
    if (before !== undefined) query = query.where('id', '<', before);
    return toPage(
      await query
        .orderBy('id', 'desc')
        .limit(limit + 1)
        .execute(),
      limit,
      view,
      ({ id }) => id,
    );
  });
}

function view({ cause: _cause, fired_at, resolved_at, ...alert }: Selectable<AlertRow>): Alert {
  const state = resolved_at ? 'resolved' : 'firing';
  return {
    ...alert,
    acknowledged_by: null,
    acknowledged_at: null,
    silenced_until: null,
    deliveries: [],
    state,
    fired_at: fired_at.toISOString(),
    resolved_at: resolved_at?.toISOString() ?? null,
  };
}
