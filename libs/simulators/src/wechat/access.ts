import { MINUTE, SECOND } from '../core/clock.ts';
import { type Fields, parseFields } from '../core/json.ts';
import type { World } from '../core/server.ts';
import { Tokens } from '../core/tokens.ts';
import type { Call } from '../core/types.ts';
import type { WechatSwitches } from './switches.ts';
import { chinaDay, refuse } from './wire.ts';

const DAILY_QUOTAS: Record<string, number> = {
  stable_token: 500_000,
  force_refresh: 20,
  'draft/add': 1000,
  'draft/count': 1000,
  'draft/get': 500,
  'freepublish/submit': 100,
  'freepublish/get': 100,
  'freepublish/getarticle': 100,
  'freepublish/batchget': 100,
  'message/mass/sendall': 100,
};

/** What stands before every call: token, allow-list, permission and daily quota. */
export class Access {
  readonly tokens: Tokens;
  readonly #world: World<WechatSwitches>;
  readonly #calls = new Map<string, number>();
  #forcedAt = -Infinity;

  constructor(world: World<WechatSwitches>) {
    this.#world = world;
    this.tokens = new Tokens(world.clock, 'wechat-stable-');
  }

  stableToken(body: Fields): Fields {
    this.#checkCredentials(body);
    const now = this.#world.clock.now();
    if (body.force_refresh === true && now - this.#forcedAt >= 30 * SECOND) {
      this.#spend('force_refresh');
      this.#forcedAt = now;
      this.tokens.revoke();
    }
    const { token, leftS } = this.tokens.grant(this.#world.switches.tokenLifeS, 5 * MINUTE);
    return { access_token: token, expires_in: leftS };
  }

  check({ query, endpoint }: Call): void {
    const { switches } = this.#world;
    const token = query.access_token || refuse(41001, 'access_token missing');
    const state = this.tokens.state(token);
    if (state === 'revoked') refuse(40001, 'invalid credential, access_token is invalid or not latest');
    if (state === 'expired') refuse(42001, 'access_token expired');
    if (state !== 'valid') refuse(40014, 'invalid access_token');
    if (switches.everyCallChecksIp) this.#checkIp();
    if (switches.account === 'unverified' && /^(?:freepublish|message\/mass)\//.test(endpoint))
      refuse(48001, 'api unauthorized');
    this.#spend(endpoint);
  }

  readBody({ method, text }: Call): Fields {
    if (method !== 'POST') refuse(43002, 'require POST method');
    if (!text) refuse(44002, 'empty post data');
    const literal = text.replaceAll(/\\[\\u]/g, (escape) => (escape === '\\u' ? '\\\\u' : escape));
    if (literal !== text && this.#world.switches.unicodeEscapes === 'reject') refuse(40033, 'invalid charset');
    return parseFields(literal) ?? refuse(47001, 'data format error');
  }

  used(endpoint: string): number {
    return this.#calls.get(this.#today(endpoint)) ?? 0;
  }

  #today(endpoint: string): string {
    return `${chinaDay(this.#world.clock.now())} ${endpoint}`;
  }

  #limit(endpoint: string): number | undefined {
    return this.#world.switches.dailyQuotas[endpoint] ?? DAILY_QUOTAS[endpoint];
  }

  #spend(endpoint: string): void {
    if (this.used(endpoint) >= (this.#limit(endpoint) ?? Infinity)) refuse(45009, 'reach max api daily quota limit');
    this.#calls.set(this.#today(endpoint), this.used(endpoint) + 1);
  }

  #checkIp(): void {
    const { ipAllowed, ipErrorCode } = this.#world.switches;
    if (!ipAllowed) refuse(ipErrorCode, 'invalid ip 203.0.113.7 ipv6 ::ffff:203.0.113.7, not in whitelist');
  }

  #checkCredentials(given: Fields): void {
    const { appId, secret } = this.#world.switches;
    if (given.grant_type !== 'client_credential') refuse(40002, 'invalid grant_type');
    if (!given.appid) refuse(41002, 'appid missing');
    if (!given.secret) refuse(41004, 'appsecret missing');
    if (given.appid !== appId) refuse(40013, 'invalid appid');
    if (given.secret !== secret) refuse(40125, 'invalid appsecret');
    this.#checkIp();
    this.#spend('stable_token');
  }
}
