import { HOUR, MINUTE, SECOND } from '../core/clock.ts';
import { str } from '../core/json.ts';
import { RateWindow } from '../core/limits.ts';
import { Refusal, type World } from '../core/server.ts';
import { Tokens } from '../core/tokens.ts';
import type { Call, Reply } from '../core/types.ts';
import type { FeishuAppSwitches } from './app-switches.ts';
import { feishuError, refuse } from './errors.ts';

/** What stands before every call: token, scope, rate and monthly quota. */
export class Access {
  readonly tokens: Tokens;
  readonly #world: World<FeishuAppSwitches>;
  readonly #second: RateWindow;
  readonly #minute: RateWindow;
  readonly #callsByMonth = new Map<string, number>();

  constructor(world: World<FeishuAppSwitches>) {
    this.#world = world;
    this.tokens = new Tokens(world.clock, 't-');
    this.#second = new RateWindow(world.clock, SECOND);
    this.#minute = new RateWindow(world.clock, MINUTE);
  }

  quotaUsed(): number {
    return this.#callsByMonth.get(this.#month()) ?? 0;
  }

  grantToken({ json }: Call): Reply {
    const { switches } = this.#world;
    if (json?.app_id !== switches.appId) refuse(10003, 'invalid param', 200);
    if (json.app_secret !== switches.appSecret) refuse(10014, 'app secret invalid', 200);
    const { token, leftS } = this.tokens.grant(switches.tokenLifeS, 30 * MINUTE);
    return { body: { code: 0, msg: 'ok', tenant_access_token: token, expire: leftS } };
  }

  check({ headers, endpoint }: Call, scope: string | undefined): void {
    const { switches } = this.#world;
    const token =
      /^Bearer (.+)/.exec(str(headers.authorization))?.[1] ??
      refuse(99991661, 'Missing access token for authorization');
    if (this.tokens.state(token) !== 'valid') refuse(99991663, 'Invalid access token for authorization');
    if (switches.state === 'app_disabled') refuse(99991662, 'app is disabled');
    if (!switches.ipAllowed) refuse(99991401, 'ip 203.0.113.7 is denied by app setting');
    if (this.quotaUsed() >= switches.monthlyQuota)
      refuse(99991403, "This month's API call quota has been exceeded", 429);
    this.#checkRate(this.#second, switches.perEndpointPerSecond, endpoint);
    this.#checkRate(this.#minute, switches.perEndpointPerMinute, endpoint);
    this.#callsByMonth.set(this.#month(), this.quotaUsed() + 1);
    if (scope === undefined) return;
    const isCovered = scope.startsWith('im:message:') && switches.scopes.includes('im:message');
    if (!isCovered && !switches.scopes.includes(scope))
      refuse(99991672, `Access denied. One of the following scopes is required: [${scope}]`);
    if (switches.state === 'bot_disabled') refuse(230006, 'Bot ability is not activated');
  }

  #checkRate(window: RateWindow, limit: number, endpoint: string): void {
    const waitMs = window.take(limit, endpoint);
    if (waitMs === 0) return;
    throw new Refusal({
      ...feishuError(99991400, 'request trigger frequency limit', this.#world.switches.rateLimitStatus),
      headers: { 'x-ogw-ratelimit-limit': String(limit), 'x-ogw-ratelimit-reset': String(Math.ceil(waitMs / SECOND)) },
    });
  }

  #month(): string {
    return new Date(this.#world.clock.now() + 8 * HOUR).toISOString().slice(0, 7);
  }
}
