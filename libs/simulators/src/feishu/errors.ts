import { Refusal } from '../core/server.ts';
import { randomId } from '../core/text.ts';
import type { Reply } from '../core/types.ts';

export function ok(data: object = {}): Reply {
  return { body: { code: 0, msg: 'success', data } };
}

/** An error as Feishu sends it. The app API uses HTTP 400; a robot's webhook mostly uses 200. */
export function feishuError(code: number, msg = 'error', status = 400): Reply {
  return { status, body: { code, msg, error: { log_id: randomId() } } };
}

export function refuse(...error: Parameters<typeof feishuError>): never {
  throw new Refusal(feishuError(...error));
}
