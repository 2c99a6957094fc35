import { Refusal, type Operation } from '@countersign/contracts';
import type { HttpRequest } from './http.ts';

/** As much of an operation as it takes to call it. */
export interface Callable extends Pick<Operation, 'name' | 'timeoutMs'> {
  readonly http?: { readonly method: string; readonly path: string };
}

export interface Input {
  readonly params?: Readonly<Record<string, string>>;
  readonly query?: Readonly<Record<string, unknown>>;
  readonly body?: unknown;
}

/** Longer than the gateway waits for a service, so that its explanation arrives first. */
const TIMEOUT_MARGIN_MS = 20_000;

export function requestOf({ name, http, timeoutMs = 0 }: Callable, { params = {}, query, body }: Input): HttpRequest {
  if (!http) throw new TypeError(`${name} has no HTTP route`);
  return {
    method: http.method,
    path: http.path.replace(/\{(\w+)\}/g, (_match, param: string) => segment(param, params[param])),
    query,
    body: body === undefined ? undefined : { type: 'application/json', content: JSON.stringify(body) },
    repeatable: ['GET', 'PUT'].includes(http.method) || REPEATABLE.has(name) || hasKey(body),
    timeoutMs: timeoutMs + TIMEOUT_MARGIN_MS,
  };
}

/** A POST that only reads, or whose every command holds its own key. */
const REPEATABLE = new Set([
  'tasks.dispatch',
  'tasks.commands',
  'tasks.check',
  'tasks.heartbeat',
  'evidence.upload',
  'ledger.check-heads',
  'schedules.preview',
  'knowledge.search',
  'knowledge.put_documents',
]);

function hasKey(body: unknown): boolean {
  const { key, receipt_id, comment_id } = (body ?? {}) as Record<string, unknown>;
  return (key ?? receipt_id ?? comment_id) !== undefined;
}

/** An empty segment, or one of dots, would turn the path into that of another route. */
function segment(param: string, value: string = ''): string {
  if (/^\.{0,2}$/.test(value)) throw new Refusal(400, 'invalid_request', `${param}: must not be empty, "." or "..".`);
  return encodeURIComponent(String(value).toWellFormed());
}
