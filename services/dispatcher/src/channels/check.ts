import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { ADAPTERS, type ChannelStore, type ChannelVersion, type CheckResult } from '@countersign/channels';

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
  return { ok: false, error: { class: 'config', code: 'proof_too_weak', message, whatToDo } };
}

function keyOf({ id, kind, config, confirm, public_only }: Checked): string {
  return hash('sha256', JSON.stringify([id, kind, config, confirm.accept, public_only]));
}
