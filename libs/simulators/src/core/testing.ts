import { onTestFinished } from 'vitest';
import { createWorld, type Handler, serve } from './server.ts';
import type { Simulator } from './types.ts';

/** Closes the simulator when the running test ends. */
export async function started<T extends { close(): Promise<void> }>(starting: Promise<T>): Promise<T> {
  const simulator = await starting;
  onTestFinished(() => simulator.close());
  return simulator;
}

/** A POST of `body` as JSON, or a GET without one. */
export function request(url: string, body?: unknown, headers: Record<string, string> = {}): Promise<Response> {
  if (body === undefined) return fetch(url, { headers });
  return fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json; charset=utf-8', ...headers },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
}

export async function json(...call: Parameters<typeof request>): Promise<unknown> {
  return (await request(...call)).json();
}

/** A server for a platform's callbacks to land on. */
export function receiver(callback: Handler): Promise<Simulator<'callback'>> {
  return started(serve(createWorld({}, {}), {}, { endpoints: { callback }, sends: [], route: () => 'callback' }));
}
