import type { Fields } from '../core/json.ts';
import { Refusal } from '../core/server.ts';
import { randomId } from '../core/text.ts';
import type { Reply } from '../core/types.ts';

export function ok(extra: Fields = {}): Reply {
  return { body: { errcode: 0, errmsg: 'ok', ...extra } };
}

/** An error as WeCom sends it: inside HTTP 200, with a tail that changes on every call. */
export function refuse(errcode: number, message: string, extra: Fields = {}): never {
  const more = `https://open.work.weixin.qq.com/devtool/query?e=${errcode}`;
  const errmsg = `${message}, hint: [${randomId()}], from ip: 203.0.113.7, more info at ${more}`;
  throw new Refusal({ body: { errcode, errmsg, ...extra } });
}
