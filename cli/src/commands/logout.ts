import { existsSync, rmSync } from 'node:fs';
import type { Command } from 'commander';
import { loginFile } from '../frame/login.ts';

export function define(command: Command): void {
  command.action(() => {
    if (!existsSync(loginFile())) return console.log('No login was saved.');
    rmSync(loginFile());
    console.log('Logged out. The token stays valid until it is revoked.');
  });
}
