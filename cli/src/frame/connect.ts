import type { Command } from 'commander';
import { Client, type ClientOptions } from '@countersign/client';
import { findAgentLogin, findLogin } from './login.ts';
import { nodeFetch } from './node-fetch.ts';

/** Enough to ride out a restart, and short enough for someone who is waiting. */
const RETRY_MS = 3000;

export interface ClientFlags {
  readonly dataDir?: string;
  readonly json?: boolean;
}

/** Adds what every command that calls the API has: `--json`, `--data-dir`, and examples, each without `countersign`. */
export function clientCommand(command: Command, ...examples: string[]): Command {
  const lines = examples.map((example) => `  countersign ${example}`);
  return command
    .option('--json', 'print JSON')
    .option('--data-dir <dir>', 'use the local stack on this folder')
    .addHelpText('after', lines.length > 0 ? `\nExamples:\n${lines.join('\n')}` : '');
}

export function connect(flags: ClientFlags, options: ClientOptions = {}): Client {
  return new Client({ fetch: nodeFetch, retryMs: RETRY_MS, ...findLogin(flags), ...options });
}

export function connectAgent(flags: ClientFlags, options: ClientOptions = {}): Client {
  return connect(flags, { ...findAgentLogin(flags), ...options });
}
