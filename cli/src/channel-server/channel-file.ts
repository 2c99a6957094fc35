import { ADAPTERS, type ChannelAdapter } from '@countersign/channels';
import { channelSettings } from '@countersign/contracts';
import { SetupError } from '@countersign/database/errors';
import { z } from 'zod';
import { readYamlFile } from '../yaml-file.ts';

const ChannelFile = z.object({ channels: z.array(channelSettings.extend({ id: z.string().trim().min(1) })) });

export interface ChannelEntry {
  readonly id: string;
  readonly adapter: ChannelAdapter;
  readonly config: unknown;
}

/** The enabled channels of a YAML file. No message quotes a value. */
export async function readChannels(path: string): Promise<ChannelEntry[]> {
  const file = ChannelFile.safeParse(await readYamlFile(path));
  if (!file.success) {
    throw new SetupError(
      `Expected YAML with \`channels\`, a list of {id, kind, config}.\n${z.prettifyError(file.error)}`,
    );
  }
  const entries = new Map<string, ChannelEntry>();
  for (const { id, kind, config } of file.data.channels.filter(({ enabled }) => enabled)) {
    if (entries.has(id)) throw new SetupError(`Two channels have the id "${id}". Rename one.`);
    const adapter = ADAPTERS[kind];
    if (kind === 'mcp') throw new SetupError(`The channel "${id}" is of kind ${kind}, which cannot be served.`);
    const parsed = adapter.config.safeParse(config);
    if (!parsed.success)
      throw new SetupError(`Correct the config of the channel "${id}".\n${z.prettifyError(parsed.error)}`);
    // Its proof would wait for a callback that never comes.
    if (adapter.readCallback && 'callback_token' in config) {
      throw new SetupError(`This server takes no callbacks. Remove callback_token and encoding_aes_key from "${id}".`);
    }
    entries.set(id, { id, adapter, config: parsed.data });
  }
  if (entries.size === 0) throw new SetupError('The file has no enabled channel. Add one under `channels`.');
  return [...entries.values()];
}
