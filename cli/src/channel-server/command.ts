import { isIPv6, type AddressInfo } from 'node:net';
import { SetupError } from '@countersign/database/errors';
import { Option, type Command } from 'commander';
import { bytesOf } from '../frame/read-file.ts';
import { portNumber, repeated } from '../frame/values.ts';
import { readChannels } from './channel-file.ts';
import { listenOnHttp, listenOnStdio } from './listen.ts';
import { stepsFor } from './steps.ts';
import { toolServer, type Log } from './tools.ts';

const TOKEN_VARIABLE = 'COUNTERSIGN_CHANNEL_TOKEN';
const TOKEN_CHARS_MIN = 16;

interface Options {
  readonly host: string;
  readonly port: number;
  readonly stdio?: boolean;
  readonly image?: string[];
}

export function define(command: Command): void {
  command
    .argument('<file>', 'YAML with `channels`, a list of {id, kind, config}')
    .option('--host <host>', 'the address to listen on', '127.0.0.1')
    .option('--port <port>', 'the port to listen on; 0 takes a free one', portNumber, 8790)
    .addOption(new Option('--stdio', 'serve one client on standard input and output').conflicts(['host', 'port']))
    .option('--image <file>', 'an image that a config names by its SHA-256; repeatable', repeated)
    .addHelpText('after', `\nOver HTTP, callers must send the bearer token in ${TOKEN_VARIABLE}.`)
    .action(serve);
}

async function serve(file: string, { host, port, stdio, image = [] }: Options): Promise<void> {
  const channels = await readChannels(file);
  const steps = stepsFor(channels, image.map(bytesOf));
  const tools = (): ReturnType<typeof toolServer> => toolServer(steps, log);
  if (stdio) return listenOnStdio(tools, log);

  const token = process.env[TOKEN_VARIABLE]?.trim() ?? '';
  if (token.length < TOKEN_CHARS_MIN) {
    throw new SetupError(
      `Set ${TOKEN_VARIABLE} to a secret of at least ${TOKEN_CHARS_MIN} characters, such as the output of \`openssl rand -hex 24\`.`,
    );
  }
  const server = await listenOnHttp(tools, { host, port, token }, log);
  const url = `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}/mcp`;
  console.log(`Serving ${channels.map(({ id }) => id).join(', ')} at ${url}`);
  // Calls under way are finished first, so that no reply to a send is lost.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => server.close());
}

/** On standard error, since standard output may carry the protocol. */
const log: Log = (line) => console.error(JSON.stringify({ time: new Date().toISOString(), ...line }));
