import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Command } from 'commander';
import { ticketServer } from '@countersign/mcp';
import { connectAgent, type ClientFlags } from '../frame/connect.ts';

export function define(command: Command): void {
  command
    .option('--data-dir <dir>', 'use the local stack on this folder')
    .addHelpText(
      'after',
      `
It acts as the actor of COUNTERSIGN_TOKEN, never on your login. A server also offers these tools at /mcp.

Example:
  claude mcp add countersign --env COUNTERSIGN_TOKEN="$TOKEN" -- countersign mcp`,
    )
    .action((flags: ClientFlags) => {
      const client = connectAgent(flags, { retryMs: 10_000 });
      // Standard output carries the protocol.
      serveStdio(() => ticketServer(client, console.error), { onerror: console.error });
    });
}
