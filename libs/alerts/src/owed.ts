import type { AlertDelivery, AlertRouteSettings } from '@countersign/contracts';
import type { AlertRow } from './tables.ts';

/** An alert, with what one route has been told of it. */
export interface Standing extends AlertRow {
  readonly silenced_until: Date | null;
  readonly told_at: Date | null;
}

export interface Owed {
  readonly alert: Standing;
  readonly about: AlertDelivery['about'];
  readonly atMs: number;
}

export function matches(
  { match: { kinds, channels, schedules } }: AlertRouteSettings,
  alert: Pick<AlertRow, 'kind' | 'channel' | 'schedules'>,
): boolean {
  return (
    (kinds?.includes(alert.kind) ?? true) &&
    (channels?.some((id) => id === alert.channel) ?? true) &&
    (schedules?.some((id) => alert.schedules.includes(id)) ?? true)
  );
}

/** The next message that a route is owed about an alert whose resolution it has not been told, and when. */
export function owedMessage(route: AlertRouteSettings, alert: Standing): Owed | undefined {
  if (!matches(route, alert)) return undefined;
  const { resolved_at, silenced_until, told_at, acknowledged_at } = alert;
  // Also when it was never told of the firing: a post was lost, however soon the cause passed.
  if (resolved_at) return silenced_until ? undefined : { alert, about: 'resolved', atMs: 0 };
  const quietUntil = silenced_until?.getTime() ?? 0;
  if (!told_at) return { alert, about: 'fired', atMs: quietUntil };
  if (acknowledged_at) return undefined;
  return { alert, about: 'reminder', atMs: Math.max(told_at.getTime() + route.remind_s * 1000, quietUntil) };
}
