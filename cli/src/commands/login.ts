import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import { Client } from '@countersign/client';
import { whoAmI } from '@countersign/contracts';
import { UsageError } from '../frame/exit.ts';
import { loginFile, type Login } from '../frame/login.ts';
import { nodeFetch } from '../frame/node-fetch.ts';
import { ask } from '../frame/prompt.ts';
import { writeJson } from '../stack/files.ts';

export function define(command: Command): void {
  command
    .argument('<url>', 'the address of the server')
    .addHelpText(
      'after',
      `
It asks for the token without showing it, or reads it from standard input.

Examples:
  countersign login https://countersign.example.com
  countersign login http://127.0.0.1:7420 < token.txt`,
    )
    .action(async (url: string) => {
      const token = process.stdin.isTTY ? await ask('Token: ', { hidden: true }) : (await text(process.stdin)).trim();
      if (!token) throw new UsageError('No token was given. Paste it at the prompt, or pipe it in.');
      const login: Login = { url: url.replace(/\/+$/, ''), token };
      const { id } = await new Client({ ...login, fetch: nodeFetch, retryMs: 0 }).call(whoAmI, {});
      mkdirSync(dirname(loginFile()), { recursive: true, mode: 0o700 });
      writeJson(loginFile(), login);
      console.log(`Logged in to ${login.url} as ${id}. The token is in ${loginFile()}, which only you can read.`);
      if (process.env.COUNTERSIGN_TOKEN) console.error('COUNTERSIGN_TOKEN is set and comes first. Unset it.');
    });
}
