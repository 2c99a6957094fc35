import { ADAPTERS, type ChannelVersion } from '@countersign/channels';
import { Refusal } from '@countersign/contracts';

const HIDDEN = '[secret]';
/** An address with a query or a login may hold a token. */
const ADDRESS_WITH_SECRET = /^https?:\/\/([^/]*@|.*\?)/i;

type Config = ChannelVersion['config'];
type Saved = Pick<ChannelVersion, 'kind' | 'config'>;

export function hideSecrets({ kind, config }: Saved): Config {
  const { secretFields } = ADAPTERS[kind];
  const isSecret = (field: string, value: unknown): boolean =>
    secretFields.includes(field) || (typeof value === 'string' && ADDRESS_WITH_SECRET.test(value));
  return Object.fromEntries(
    Object.entries(config).map(([field, value]) => [field, isSecret(field, value) ? HIDDEN : value]),
  );
}

/** Whether these settings lead to the same addresses or command as the saved ones. */
export function staysPut({ kind, config }: Saved, saved: Saved | undefined): boolean {
  const isSame = (field: string): boolean => JSON.stringify(config[field]) === JSON.stringify(saved?.config[field]);
  return saved?.kind === kind && ['url', 'base_url', 'status_url', 'command'].every(isSame);
}

/** Puts the saved value where `[secret]` was sent back, unless that would hand it to a new address or command. */
export function restoreSecrets({ kind, config }: Saved, saved: Saved | undefined): Config {
  const kept = Object.keys(config).filter((field) => config[field] === HIDDEN);
  if (kept.length === 0) return config;
  const restored = { ...config, ...Object.fromEntries(kept.map((field) => [field, saved?.config[field]])) };
  if (staysPut({ kind, config: restored }, saved) && kept.every((field) => restored[field] !== undefined))
    return restored;
  throw new Refusal(
    400,
    'channel_invalid',
    `config.${kept[0]}: no secret is saved for this channel at this address. Send the value itself.`,
  );
}
