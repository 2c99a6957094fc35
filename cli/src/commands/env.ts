import type { Command } from 'commander';
import { localAccess } from '../stack/access.ts';
import { shellWord } from '../stack/shell.ts';

export function define(command: Command): void {
  command
    .option('--data-dir <dir>', 'the data folder of the stack (default: a running `up`, or else the demo)')
    .option('--json', 'print JSON instead of shell commands')
    .addHelpText('after', '\nTo use it in this shell:\n  eval "$(countersign env)"')
    .action(({ dataDir, json }: { dataDir?: string; json?: boolean }) => {
      const access = localAccess({ dataDir });
      if (json) return console.log(JSON.stringify(access, null, 2));
      const variables = {
        COUNTERSIGN_URL: access.url,
        COUNTERSIGN_TOKEN: access.token,
        NATS_URL: access.nats_url,
        DATABASE_URL: access.database_url,
      };
      for (const [name, value] of Object.entries(variables)) {
        console.log(`export ${name}=${shellWord(value)}`);
      }
    });
}
