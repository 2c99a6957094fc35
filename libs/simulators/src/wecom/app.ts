import { HOUR } from '../core/clock.ts';
import { type Fields, str } from '../core/json.ts';
import { RateWindow } from '../core/limits.ts';
import { createWorld, type Handler, serve } from '../core/server.ts';
import { Tokens } from '../core/tokens.ts';
import type { Call, Reply, Simulator, SimulatorOptions } from '../core/types.ts';
import { messageSender } from './app-messages.ts';
import { APP_DEFAULTS, type WecomAppSwitches } from './app-switches.ts';
import { ok, refuse } from './errors.ts';
import { isListed } from './recipients.ts';

/** Each is its path below `/cgi-bin/`. */
export type WecomAppEndpoint = 'gettoken' | 'agent/get' | 'user/get' | 'message/send';

export type WecomAppOptions = SimulatorOptions & Partial<WecomAppSwitches>;

export interface WecomAppSimulator extends Simulator<WecomAppEndpoint, WecomAppSwitches> {
  tokens: Tokens;
}

export async function startWecomAppSimulator(options: WecomAppOptions = {}): Promise<WecomAppSimulator> {
  const world = createWorld(APP_DEFAULTS, options);
  const { clock, switches } = world;
  const tokens = new Tokens(clock, 'wecom-token-');
  const send = messageSender(world);
  const wrongSecrets = new RateWindow(clock, HOUR);
  let blockedUntil = 0;

  function checkIp(): void {
    if (!switches.ipAllowed) refuse(60020, 'not allow to access from your ip');
  }

  function gettoken({ query }: Call): Reply {
    if (clock.now() < blockedUntil) refuse(45009, 'api freq out of limit');
    if (query.corpid !== switches.corpId) refuse(40013, 'invalid corpid');
    if (query.corpsecret !== switches.secret) {
      if (!wrongSecrets.admits(switches.wrongSecretsAllowed)) blockedUntil = clock.now() + HOUR;
      refuse(40001, 'invalid credential');
    }
    if (switches.tokenChecksIp) checkIp();
    const { token, leftS } = tokens.grant(switches.tokenLifeS, 0);
    return ok({ access_token: token, expires_in: leftS });
  }

  /** Hands on the query of a GET, or the body of a POST. */
  function authorised(handle: (input: Fields, call: Call) => Reply): Handler {
    return (call) => {
      const state = tokens.state(call.query.access_token || refuse(41001, 'access_token missing'));
      if (state === 'expired') refuse(42001, 'access_token expired');
      if (state !== 'valid') refuse(state === 'revoked' ? switches.revokedTokenCode : 40014, 'invalid access_token');
      checkIp();
      if (!switches.enabled && call.endpoint !== 'agent/get') refuse(50003, 'agent is disabled');
      return handle(call.method === 'GET' ? call.query : (call.json ?? refuse(40058, 'wrong json format')), call);
    };
  }

  function checkAgent({ agentid }: Fields): void {
    if (!/^\d+$/.test(str(agentid))) refuse(40056, 'invalid agentid');
    if (Number(agentid) !== switches.agentId) refuse(301002, 'not allow operate another agent with this accesstoken');
  }

  const simulator = await serve<WecomAppEndpoint, WecomAppSwitches>(world, options, {
    sends: ['message/send'],
    route: ({ path }) => /^\/cgi-bin\/(.+)/.exec(path)?.[1],
    endpoints: {
      gettoken,
      'agent/get': authorised((query) => {
        checkAgent(query);
        return ok({
          agentid: switches.agentId,
          name: 'Simulated app',
          close: switches.enabled ? 0 : 1,
          allow_userinfos: { user: switches.users.map((userid) => ({ userid })) },
          allow_partys: { partyid: Object.keys(switches.parties).map(Number) },
          allow_tags: { tagid: Object.keys(switches.tags).map(Number) },
        });
      }),
      'user/get': authorised(({ userid }) => {
        if (!isListed([...switches.users, ...switches.unlicensed], str(userid))) refuse(60111, 'userid not found');
        return ok({ userid, name: userid });
      }),
      'message/send': authorised((body, call) => {
        checkAgent(body);
        return send(body, call.text);
      }),
    },
  });
  return { ...simulator, tokens };
}
