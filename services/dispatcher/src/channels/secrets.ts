import { ADAPTERS, type ChannelVersion } from '@countersign/channels';
import { SECRET_MASK, showAddress, type Viewer } from '@countersign/contracts';
import { invalidChannel } from './settings.ts';

const ADDRESS_FIELDS = ['url', 'base_url', 'status_url'];
/** A config that was shown to one may be saved by the other. */
const VIEWERS: readonly Viewer[] = [{ roles: ['admin'] }, { roles: ['operator'] }];

type Config = ChannelVersion['config'];
type Saved = Pick<ChannelVersion, 'kind' | 'config'>;

/** The config as it may be shown. Of an address that is itself the credential, only the host is left. */
export function maskConfig({ kind, config }: Saved, viewer: Viewer): Config {
  function mask(field: string, value: unknown): unknown {
    const isSecret = ADAPTERS[kind].secretFields.includes(field);
    if (!ADDRESS_FIELDS.includes(field) || typeof value !== 'string') return isSecret ? SECRET_MASK : value;
    const shown = showAddress(value, viewer);
    return isSecret ? `${new URL(shown).origin}/${SECRET_MASK}` : shown;
  }
  return Object.fromEntries(Object.entries(config).map(([field, value]) => [field, mask(field, value)]));
}

/** Whether these settings lead to the same addresses or command as the saved ones. */
export function staysPut({ kind, config }: Saved, saved: Saved | undefined): boolean {
  return saved?.kind === kind && [...ADDRESS_FIELDS, 'command'].every((field) => config[field] === saved.config[field]);
}

/** Puts the saved value where its mask was sent back, unless that would hand it to a new address or command. */
export function unmaskConfig({ kind, config }: Saved, saved: Saved | undefined): Config {
  const masked = Object.keys(config).filter((field) => isMasked(field, config[field]));
  const restored = { ...config, ...Object.fromEntries(masked.map((field) => [field, saved?.config[field]])) };
  const views = saved?.kind === kind ? VIEWERS.map((viewer) => maskConfig(saved, viewer)) : [];

  function mayKeep(field: string): boolean {
    const shown = views.flatMap((view) => view[field] ?? []);
    if (shown.length === 0 || ![SECRET_MASK, ...shown].includes(config[field] as string)) return false;
    // An address takes its token to its own host alone, unless `base_url` stands in for that.
    if (ADDRESS_FIELDS.includes(field)) return restored.base_url === saved?.config.base_url;
    return staysPut({ kind, config: restored }, saved);
  }

  const lost = masked.find((field) => !mayKeep(field));
  if (!lost) return restored;
  throw invalidChannel(`config.${lost}: no secret is saved for this channel at this address. Send the value itself.`);
}

function isMasked(field: string, value: unknown): boolean {
  if (typeof value !== 'string') return false;
  return ADDRESS_FIELDS.includes(field) ? value.includes(SECRET_MASK) : value === SECRET_MASK;
}
