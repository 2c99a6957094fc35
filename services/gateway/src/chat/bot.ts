import { sql } from 'kysely';
import { findActor, getTask, Refusal } from '@countersign/contracts';
import type { Caller, FeishuBotConfig, TicketWithEvents, WecomBotConfig } from '@countersign/contracts';
import { call, DONE, type JobOutcome, type ServiceCore } from '@countersign/messaging';
import { feishuPlatform } from './feishu/platform.ts';
import { retryWaitMs } from './pace.ts';
import { PlatformFailure, type Platform } from './platform.ts';
import { findBinding, findBot, type BindingRow, type BotRow, type BotWork } from './store.ts';
import { wecomPlatform } from './wecom.ts';

export interface Bot extends BotRow {
  readonly service: ServiceCore;
  readonly platform: Platform;
}

export function platformOf({ kind, self_id }: Pick<BotRow, 'kind' | 'self_id'>, config: unknown): Platform {
  return kind === 'feishu'
    ? feishuPlatform(config as FeishuBotConfig, self_id)
    : wecomPlatform(config as WecomBotConfig);
}

/** The enabled bots. Each look reads the row, so a change holds on every replica at once. */
export class Bots {
  readonly #service: ServiceCore;
  readonly #platforms = new Map<string, { version: number; platform: Platform }>();

  constructor(service: ServiceCore) {
    this.#service = service;
  }

  async find(id: string): Promise<Bot | undefined> {
    const row = await findBot(this.#service.sql, id);
    return row?.enabled ? this.open(row) : undefined;
  }

  async open(row: BotRow): Promise<Bot> {
    let known = this.#platforms.get(row.id);
    if (known?.version !== row.version) {
      const config = (await this.#service.secrets()).open(row.sealed_config);
      known = { version: row.version, platform: platformOf(row, config) };
      this.#platforms.set(row.id, known);
    }
    return { ...row, service: this.#service, platform: known.platform };
  }

  /** Runs a job that talks to the platform. A passing failure is waited out; any other ends as a dead letter. */
  async work({ bot: id, at }: BotWork, talk: (bot: Bot) => Promise<boolean>): Promise<JobOutcome<never, undefined>> {
    const bot = await this.find(id);
    const note = (failure: string | null): Promise<unknown> =>
      sql`update chat_bot set send_failure = ${failure} where id = ${id}`.execute(this.#service.sql);
    try {
      const hasSent = bot && (await talk(bot));
      if (hasSent && bot.send_failure) await note(null);
      return DONE;
    } catch (error) {
      if (!(error instanceof PlatformFailure)) throw error;
      await note(error.message);
      const waitMs = retryWaitMs(error.reason, Date.now() - at);
      if (waitMs === undefined) throw error;
      return { kind: 'again', at: new Date(Date.now() + waitMs) };
    }
  }
}

/** Who a chat user is. Undefined for a stranger, and for one whose actor is disabled. */
export async function identify(bot: Bot, user: string): Promise<{ caller: Caller; binding: BindingRow } | undefined> {
  const binding = await findBinding(bot.service.sql, bot.id, user);
  const caller = binding && (await call(bot.service, findActor, { id: binding.actor }));
  return caller ? { caller, binding } : undefined;
}

export async function findTicket({ service }: Bot, task_code: string): Promise<TicketWithEvents | undefined> {
  try {
    return await call(service, getTask, { params: { task_code } });
  } catch (error) {
    if (error instanceof Refusal && [400, 404].includes(error.status)) return undefined;
    throw error;
  }
}
