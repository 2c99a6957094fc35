import { explainIssues, putChannel, Refusal, type ChannelSettings } from '@countersign/contracts';
import { putSection, type Section } from './sections.ts';

const plain = putSection('channel', putChannel, { kept: ['owner'], secret: ['config'] });

export const channels: Section = {
  ...plain,
  // A saved config holds its kind's defaults, so the file's must too before the two are compared.
  async compare(client, channel) {
    const { ADAPTERS } = await import('@countersign/channels');
    const { data: config, error } = ADAPTERS[channel.kind as ChannelSettings['kind']].config.safeParse(channel.config);
    if (error) throw new Refusal(400, 'channel_invalid', `config: ${explainIssues(error)}.`);
    return plain.compare(client, { ...channel, config });
  },
};
