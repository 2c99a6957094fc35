// What interfaces.ts times. Each job goes through a public interface, and throws if its result is wrong.
import assert from 'node:assert/strict';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import type { System } from '../../support/index.ts';
import type { KafkaMock } from '../../support/kafka.ts';

export interface Setting {
  readonly system: System;
  /** The tickets in the ledger. Inputs grow with it. */
  readonly size: number;
  readonly kafka?: KafkaMock | undefined;
}

/** Only `run` is timed. */
interface Work {
  readonly units: number;
  readonly run: () => Promise<unknown>;
  readonly check?: () => Promise<unknown>;
}

export interface Job {
  readonly name: string;
  readonly unit: string;
  readonly prepare: (setting: Setting) => Work | Promise<Work>;
}

export const job = (name: string, unit: string, prepare: Job['prepare']): Job => ({ name, unit, prepare });
export const many = <Item>(length: number, item: (n: number) => Item) => Array.from({ length }, (_, n) => item(n));

export function repeated(units: number, once: (n: number) => Promise<unknown>): Work {
  async function run() {
    for (let n = 0; n < units; n++) await once(n);
  }
  return { units, run };
}

export async function cli(system: System, ...args: string[]) {
  const { code, stdout, stderr } = await system.cli([...args, '--json']);
  assert.equal(code, 0, stderr || stdout);
  return JSON.parse(stdout);
}

/** A command whose answer must count `units` in its member `counted`. */
export function command(system: System, units: number, counted: string, ...args: string[]): Work {
  return { units, run: async () => assert.equal((await cli(system, ...args))[counted], units) };
}

export async function agentOf(system: System, id: string) {
  const { token } = await system.actor(id, { kind: 'agent' });
  const client = new Client({ name: 'bench', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', system.url), { requestInit }));
  return async (name: string, input: Record<string, unknown>): Promise<any> =>
    (await client.callTool({ name, arguments: input })).structuredContent;
}
