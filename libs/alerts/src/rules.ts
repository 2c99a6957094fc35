import { sql } from 'kysely';
import { alertRules, type AlertRules } from '@countersign/contracts';
import type { ServiceCore } from '@countersign/messaging';

const LONGEST_PASS_MS = 10_000;

export async function readRules(service: ServiceCore): Promise<AlertRules> {
  const { rows } = await sql<{ settings: unknown }>`select settings from alerts.rules`.execute(service.sql);
  return alertRules.parse(rows[0]?.settings ?? {});
}

/** How long a watch rests: it looks at least three times within the shortest wait that a rule allows. */
export function passMs({ rate_for_s, silent_after_s, outbox_age_s }: AlertRules): number {
  return Math.min((Math.min(rate_for_s, silent_after_s, outbox_age_s) * 1000) / 3, LONGEST_PASS_MS);
}
