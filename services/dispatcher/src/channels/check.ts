import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { ADAPTERS, type ChannelStore, type ChannelVersion, type CheckResult } from '@countersign/channels';
import { explainIssues, Refusal, type ChannelSettings } from '@countersign/contracts';

const PASS_REUSED_MS = 3 * 60_000;

type Checked = Pick<ChannelVersion, 'id' | 'kind' | 'config' | 'confirm' | 'public_only'>;

/** Checks channels against their platforms. */
export class LiveCheck {
  readonly #store: ChannelStore;
  /** Checks under way, and those that passed. */
  readonly #recent = new LRUCache<string, Promise<CheckResult>>({ max: 1000, ttl: PASS_REUSED_MS });

  constructor(store: ChannelStore) {
    this.#store = store;
  }

  async now(channel: Checked): Promise<CheckResult> {
    const key = keyOf(channel);
    const checking = this.#check(channel);
    this.#recent.set(key, checking);
    let passed = false;
    try {
      const result = await checking;
      passed = result.ok;
      return result;
    } finally {
      if (!passed) this.#recent.delete(key);
    }
  }

  /** Reuses a recent pass, so that saving many schedules makes one check. */
  recent(channel: Checked): Promise<CheckResult> {
    return this.#recent.get(keyOf(channel)) ?? this.now(channel);
  }

  async #check(channel: Checked): Promise<CheckResult> {
    const adapter = ADAPTERS[channel.kind];
    // It leaves posts one turn fewer, but waits for none: a backlog must not hide a dead robot.
    if (adapter.limits(channel.config).checkIsSend) await this.#store.takeTurn(channel, 'send');
    return judgeProof(await adapter.check(this.#store.contextOf(channel)), channel);
  }
}

/** A channel that can post and not read back would fail every run, unless its owner settles for less. */
function judgeProof(result: CheckResult, { confirm }: Checked): CheckResult {
  if (!result.ok || !result.noReadBack) return result;
  const { unchecked, noReadBack: message } = result;
  if (confirm.accept === 'acknowledged') return { ok: true, unchecked: [...unchecked, message] };
  const whatToDo = 'Change that, or set confirm.accept to "acknowledged".';
  return { ok: false, error: { class: 'config', code: 'permission_missing', message, whatToDo } };
}

function keyOf({ id, kind, config, confirm, public_only }: Checked): string {
  return hash('sha256', JSON.stringify([id, kind, config, confirm.accept, public_only]));
}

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
