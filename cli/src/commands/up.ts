import { join } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { portNumber } from '../frame/values.ts';
import { adoptSettings, SET_BY_UP } from '../settings/read.ts';
import { signInLink } from '../stack/console-link.ts';
import { defaultDataDir } from '../stack/folders.ts';
import { program, shellWord } from '../stack/shell.ts';
import { startStack, type Stack, type StackOptions } from '../stack/stack.ts';
import { listenForStop } from '../stack/stop-request.ts';

export function define(command: Command): void {
  command
    .option('--data-dir <dir>', 'where the database, streams, keys and logs are kept', defaultDataDir())
    .option('--port <number>', 'the HTTP port; 0 picks a free one (default: the last one used, or 7420)', portNumber)
    .option('--host <address>', 'where HTTP and NATS listen; 0.0.0.0 opens them to other machines', '127.0.0.1')
    .option('--public-url <url>', 'the address that people and platforms reach this server by', parsePublicUrl)
    .option('--single-process', 'run all the services in one process, to save memory')
    .action(async (options: StackOptions) => {
      adoptSettings(SET_BY_UP);
      const { stopping, requested } = listenForStop();
      const stack = await startStack({ ...options, signal: stopping.signal }).catch((error: unknown) => {
        if (!stopping.signal.aborted) throw error;
      });
      if (stack) console.log(welcome(stack, await signInLink(stack.access)));
      await requested;
      await stack?.stop();
      console.log('Stopped.');
    });
}

function parsePublicUrl(text: string): string {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) {
    throw new InvalidArgumentError('Give a whole address, such as https://countersign.example.com.');
  }
  return new URL(text).href.replace(/\/+$/, '');
}

function welcome({ publicUrl, dataDir }: Stack, link: string): string {
  return `Countersign is ready at ${publicUrl}

  Sign in      ${link}
  Data         ${dataDir}
  Logs         ${join(dataDir, 'logs')}
  Admin token  ${join(dataDir, 'admin.token')}

The link works once, within an hour; \`${program()} console link\` makes another. Next, in another terminal:

  eval "$(${program()} env${dataDir === defaultDataDir() ? '' : ` --data-dir ${shellWord(dataDir)}`})"
  curl -H "Authorization: Bearer $COUNTERSIGN_TOKEN" "$COUNTERSIGN_URL/v1/tasks"
  ${program()} --help

Press Ctrl-C to stop.`;
}
