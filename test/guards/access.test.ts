import { connect } from '@nats-io/transport-node';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import * as contracts from '@countersign/contracts';
import { brokerOptions } from '@countersign/messaging/broker-options';
import { startModelSimulator, startWebhookSimulator } from '@countersign/simulators';
import { listenOnLoopback } from '../../libs/channels/src/testing/mcp-fixture.ts';
import { runReaches, saveSchedule, startSystem, trigger, until, type System } from '../support/index.ts';
import { callTool, knock, routesOf } from './routes.ts';

const SCOPES = ['read', 'request', 'work', 'judge', 'manage'];
const [ALL, MOVES] = [SCOPES.join(' '), 'request work judge'];

/** Who may do what, written apart from the contracts so that a slip in either shows. The first match holds. */
const ROLES: [RegExp, string][] = [
  [/^GET \/v1\/(actors|policy|chat\/bots|sending|alert-routes|alert-rules|silences|alerts|alerts\/\{id\})$/, 'any'],
  [/^GET \/v1\/(actors\/\{id\}\/tokens|knowledge.*|passages.*|images\/.*|chat\/bindings)$/, 'any'],
  [/^POST \/v1\/(schedules\/preview|knowledge\/.*\/search|chat\/codes)$|^DELETE \/v1\/chat\/bindings/, 'any'],
  [/^GET \/v1\/subscriptions|^POST \/v1\/runs\/retry/, 'operator'],
  [/ \/v1\/(actors|policy|verify|secrets|subscriptions|chat|sign-in-links|events\/rewind)\b/, 'admin'],
  [
    / \/v1\/(channels|channel-kinds|sending|schedules|slots|content-calendar|knowledge|models|tool-servers|images)\b/,
    'operator',
  ],
  [/ \/v1\/(usage|provenance|alerts|alert-routes|alert-rules|silences|dead-letters)\b/, 'operator'],
  [/ \/v1\/(tasks|commands|evidence|imports|exports|inbox|notices|refusals|scorecards|events|audit)\b/, 'any'],
  [/ \/v1\/(me|tokens|runs|stats|reviews|content)\b/, 'any'],
];
const SCOPES_NEEDED: [RegExp, string][] = [
  [/ \/v1\/(me$|tokens)/, ALL],
  [/^GET|\/(preview|search|heads\/check)$/, 'read'],
  [/ \/v1\/(imports\/)?tasks$/, 'request'],
  [/\/(claim|heartbeat|evidence)$/, 'work'],
  [/\/approve$/, 'judge'],
  [/\/(receipts|comments|commands|commands\/check)$/, MOVES],
  [/./, 'manage'],
];
const HOLDERS = { any: 'member coordinator operator admin', operator: 'operator admin', admin: 'admin' };
const lookUp = (table: [RegExp, string][], name: string) => table.find(([pattern]) => pattern.test(name))?.[1];

let system: System;
/** The scoped ones are an admin's, so that only the scope limits them. */
const tokens: Record<string, string | undefined> = { none: undefined, unknown: 'cs_unknown' };
const DEAD = ['none', 'unknown', 'revoked', 'disabled'];
let operator: Awaited<ReturnType<System['actor']>>;

beforeAll(async () => {
  const { admin } = (system = await startSystem());
  const issue = (settings: object) => admin.ok('POST', '/v1/actors/admin/tokens', settings);
  operator = await system.actor('operator', { roles: ['operator'] });
  tokens.operator = operator.token;
  tokens.member = (await system.actor('member')).token;
  tokens.coordinator = (await system.actor('coordinator', { roles: ['coordinator'] })).token;
  tokens.admin = system.token;
  for (const scope of SCOPES) tokens[scope] = (await issue({ scopes: [scope] })).token;
  tokens.disabled = (await system.actor('former', { roles: ['admin'] })).token;
  await admin.ok('POST', '/v1/actors/former/disable');
  const revoked = await issue({});
  await admin.ok('DELETE', `/v1/tokens/${revoked.id}`);
  tokens.revoked = revoked.token;
});
afterAll(() => system?.stop());

it('lets each credential through the routes that the table gives it, and no others', async () => {
  const routes = await routesOf(system.url);
  expect(routes.length).toBeGreaterThan(120);
  for (const { method, path, name } of routes) {
    const role = lookUp(ROLES, name);
    expect(role, `${name} needs a line in the table`).toBeDefined();
    const allowed = `${HOLDERS[role!]} ${lookUp(SCOPES_NEEDED, name)}`.split(' ');
    // No name or body here is valid, so whoever gets through changes nothing.
    const [url, body] = [system.url + path.replace(/\{\w+\}/g, '~'), method === 'GET' ? undefined : '0'];
    const tries = Object.entries(tokens).map(async ([who, token]) => {
      const { status, code } = await knock(url, { method, body, token });
      const expected = DEAD.includes(who) ? 401 : allowed.includes(who) ? 'through' : 403;
      const isThrough = ![401, 403, 500].includes(status) && code !== 'route_not_found';
      expect.soft(isThrough ? 'through' : status, `${name} as ${who}`).toBe(expected);
    });
    await Promise.all(tries);
  }
});

it("serves only probes, descriptions and the console's page without a credential", async () => {
  for (const path of ['/healthz', '/readyz', '/openapi.json', '/asyncapi.json', '/', '/session'])
    expect((await knock(system.url + path)).status, path).toBe(200);
  for (const path of [`${contracts.CALLBACK_PREFIX}x`, `${contracts.CHAT_CALLBACK_PREFIX}x`])
    expect([403, 404], path).toContain((await knock(system.url + path, { method: 'POST', body: '{}' })).status);
});

it('holds each MCP tool to the same scopes', async () => {
  const seen = { task_code: 'T', seq: 1 };
  const tools: Record<string, [string, object]> = {
    whoami: [ALL, {}],
    inbox: ['read', {}],
    get_ticket: ['read', { task_code: 'T' }],
    read_evidence: ['read', { task_code: 'T', sha256: '0'.repeat(64) }],
    preview_schedule: ['read', { cron: '0 9 * * *', timezone: 'UTC' }],
    explain_run: ['read', { task_code: 'run:a:b:c' }],
    create_ticket: ['request', { task_code: 'N', title: 't', executor: 'nobody' }],
    claim: ['work', { key: 'k' }],
    heartbeat: ['work', seen],
    comment: [MOVES, { task_code: 'T', text: 't' }],
    block: ['work', { ...seen, reason: 'r' }],
    submit: ['work', { ...seen, evidence_ref: 'e' }],
    review: ['judge', { ...seen, action: 'accept' }],
    manage_ticket: ['request', { ...seen, action: 'cancel', reason: 'r' }],
  };
  const { result: listed } = await callTool(system.url, system.token, 'tools/list');
  expect(listed.tools.map(({ name }) => name).toSorted()).toEqual(Object.keys(tools).toSorted());
  for (const [name, [scopes, input]] of Object.entries(tools)) {
    for (const [who, token] of Object.entries(tokens)) {
      const { status, result } = await callTool(system.url, token, 'tools/call', { name, arguments: input });
      const lacksScope = result?.structuredContent.error?.code === 'scope_required';
      const expected = DEAD.includes(who) ? 401 : SCOPES.includes(who) && !scopes.includes(who) ? 403 : 200;
      expect.soft(lacksScope ? 403 : status, `${name} as ${who}`).toBe(expected);
    }
  }
});

it("opens the broker to no stranger, and to a source only on that source's subjects", async () => {
  const { nats_url } = await system.actor('erp', { kind: 'system', roles: ['admin'] });
  const logIn = (options: object) => connect({ ...options, reconnect: false });
  await expect(logIn({ servers: new URL(nats_url).host })).rejects.toThrow(/authorization/i);

  const source = await logIn(brokerOptions(nats_url));
  const operations = Object.values<any>(contracts).filter((value) => value?.access && value.service);
  const closed = [
    ...operations.map(({ service, name }) => `cs.rpc.${service}.${name}`),
    `${contracts.WORK_PREFIX}x`,
    'cs.parts.x',
    contracts.BROKER_GRANT_SUBJECT,
    contracts.BROKER_REVOKE_SUBJECT,
    'countersign.in.crm',
    'countersign.results.erp',
    'countersign.events.task',
  ];
  for (const subject of closed)
    await expect(source.request(subject, '{}', { timeout: 30_000 }), subject).rejects.toThrow(/permissions violation/i);
  const heard: string[] = [];
  const unheard = ['>', 'cs.>', 'countersign.in.*', 'countersign.results.crm'];
  for (const subject of unheard) source.subscribe(subject, { callback: (error) => void heard.push(String(error)) });
  await until(() => heard.length >= unheard.length);
  expect(heard).toEqual(unheard.map(() => expect.stringMatching(/permissions violation/i)));
  expect((await source.request('countersign.in.erp', '{}', { timeout: 30_000 })).json()).toHaveProperty('seq');

  await system.admin.ok('DELETE', '/v1/actors/erp/broker-login');
  await source.closed();
  await expect(logIn(brokerOptions(nats_url))).rejects.toThrow(/authorization/i);
});

// Every address here is that of a server which the test starts.
describe('a private address', () => {
  it('is refused from an operator, for each kind of channel, a model and a tool server, and is never called', async () => {
    let calls = 0;
    const inside = await listenOnLoopback((_request, response) => void response.end(String(calls++)));
    onTestFinished(() => inside.close());
    const url = new URL(inside.url).origin;
    const [base_url, secret] = [url, 'secret'];
    const publish = { tool: 'post', arguments: { text: '{text}' } };
    const configs = {
      webhook: { url },
      mcp: { url, publish },
      wechat_mp: { app_id: 'a', secret, base_url },
      wecom_app: { corp_id: 'c', agent_id: 1, secret, to_user: ['u'], base_url },
      feishu_app: { app_id: 'a', app_secret: secret, chat_id: 'oc_1', base_url },
      slack: { token: 'xoxb-1', channel: 'C0123456789', base_url },
      wecom_robot: { url: `${url}/cgi-bin/webhook/send?key=k`, base_url },
      feishu_robot: { url: `${url}/open-apis/bot/v2/hook/k`, base_url },
      dingtalk_robot: { url: `${url}/robot/send?access_token=k`, base_url },
    };
    expect(new Set(Object.keys(configs))).toEqual(new Set(contracts.CHANNEL_KINDS));
    const confirm = { accept: 'acknowledged' };
    const saves: [string, object][] = [
      ...Object.entries(configs).map(([kind, config]): [string, object] => [
        `channels/${kind}`,
        { kind, config, confirm },
      ]),
      ['models/chat', { base_url, model: 'm' }],
      ['models/vectors', { base_url, model: 'm', use: 'embedding' }],
      ['tool-servers/tools', { url }],
    ];
    for (const [path, settings] of saves) {
      const { status, body } = await operator.send('PUT', `/v1/${path}`, settings);
      expect.soft([status, body.detail], path).toEqual([400, expect.stringContaining('is not a public address')]);
    }

    // A disabled channel is saved unchecked, and an admin who only enables it has not vouched for its address.
    const dormant = { kind: 'webhook', config: configs.webhook, confirm };
    await operator.ok('PUT', '/v1/channels/dormant', { ...dormant, enabled: false });
    expect((await system.admin.send('PUT', '/v1/channels/dormant', dormant)).body.reason_code).toBe(
      'address_not_public',
    );
    expect(calls).toBe(0);
  });

  it("works from an admin, and through an operator's edits until one changes it", async () => {
    const [site, model] = await Promise.all([startWebhookSimulator(), startModelSimulator({ script: () => 'OK' })]);
    for (const simulator of [site, model]) onTestFinished(() => simulator.close());
    const channel = { kind: 'webhook', config: { url: site.url, status_url: site.statusUrl } };
    await system.admin.ok('PUT', '/v1/channels/site', channel);
    await operator.ok('PUT', '/v1/channels/site', { ...channel, confirm: { poll_s: 0.2 } });
    await saveSchedule(operator, 'site');
    expect((await runReaches(operator, await trigger(operator, 'site'))).status).toBe('SUCCESS');
    const moved = { ...channel, config: { ...channel.config, status_url: `${site.statusUrl}?other` } };
    expect((await operator.send('PUT', '/v1/channels/site', moved)).body.reason_code).toBe('address_not_public');

    await system.admin.ok('PUT', '/v1/models/local', { base_url: model.url, model: 'a' });
    await operator.ok('PUT', '/v1/models/local', { base_url: model.url, model: 'b' });
    const { body } = await operator.send('PUT', '/v1/models/local', { base_url: `${model.url}/other`, model: 'b' });
    expect(body.detail).toContain('is not a public address');
  });
});
