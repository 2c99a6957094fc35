import type { Command } from 'commander';
import { isStarting, localAccess } from '../stack/access.ts';
import { shellWord } from '../stack/shell.ts';
import { becomesTrue } from '../stack/wait.ts';

const START_PATIENCE_MS = 120_000;

export function define(command: Command): void {
  command
    .option('--data-dir <dir>', 'the data folder of the stack (default: a running `up`, or else the demo)')
    .option('--json', 'print JSON instead of shell commands')
    .addHelpText('after', '\nTo use it in this shell:\n  eval "$(countersign env)"')
    .action(async ({ dataDir, json }: { dataDir?: string; json?: boolean }) => {
      await becomesTrue(() => !isStarting({ dataDir }), START_PATIENCE_MS);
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
