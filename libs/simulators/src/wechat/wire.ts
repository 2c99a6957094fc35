import { DAY, HOUR } from '../core/clock.ts';
import type { Fields } from '../core/json.ts';
import { Refusal } from '../core/server.ts';
import { randomId } from '../core/text.ts';
import type { Reply } from '../core/types.ts';

export const OK = { errcode: 0, errmsg: 'ok' };

/** WeChat escapes every slash, and does not say that its replies are JSON. */
export function toReply(body: Fields): Reply {
  return { headers: { 'content-type': 'text/plain' }, body: JSON.stringify(body).replaceAll('/', '\\/') };
}

/** An error as WeChat sends it: inside HTTP 200, with a tail that changes on every call. */
export function wechatError(errcode: number, message = 'error', extra: Fields = {}): Reply {
  return toReply({ errcode, errmsg: `${message} rid: ${randomId()}`, ...extra });
}

export function refuse(...error: Parameters<typeof wechatError>): never {
  throw new Refusal(wechatError(...error));
}

/** Quotas follow the calendar in UTC+8. */
export function chinaDay(timeMs: number): number {
  return Math.floor((timeMs + 8 * HOUR) / DAY);
}

export function chinaMonth(timeMs: number): string {
  return new Date(timeMs + 8 * HOUR).toISOString().slice(0, 7);
}

export function pageOf(items: Fields[], { offset, count }: Fields): Fields {
  if (!(Number(count) >= 1 && Number(count) <= 20)) refuse(40002, 'invalid count');
  const item = items.slice(Number(offset ?? 0)).slice(0, Number(count));
  return { item, total_count: items.length, item_count: item.length };
}
