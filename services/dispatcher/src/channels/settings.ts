import { ADAPTERS } from '@countersign/channels';
import { explainIssues, Refusal, type ChannelSettings } from '@countersign/contracts';

/** The settings with their config in its adapter's form. Refuses a channel that could never prove a post. */
export function readSettings(settings: ChannelSettings): ChannelSettings {
  const adapter = ADAPTERS[settings.kind];
  const { data: config, error } = adapter.config.safeParse(settings.config);
  if (error) throw invalidChannel(`config: ${explainIssues(error).replace(/\.$/, '')}.`);
  const { bestProof } = adapter.limits(config);
  const { accept } = settings.confirm;
  if (bestProof === 'bare_ok' && accept !== 'acknowledged') {
    throw invalidChannel(
      'This channel has no way to look a post up, and a bare OK is no proof. Give it one (status_url, or a confirm tool), or set confirm.accept to "acknowledged".',
    );
  }
  if (accept === 'read_back' && bestProof !== 'read_back') {
    throw invalidChannel('confirm.accept: this channel cannot read posts back. Leave it out.');
  }
  return { ...settings, config: config as ChannelSettings['config'] };
}

export function invalidChannel(why: string, members?: Record<string, unknown>): Refusal {
  return new Refusal(400, 'channel_invalid', `${why} Nothing was saved.`, members);
}
