import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { z } from 'zod';
import { modelError, modelFaults, startWecomRobotSimulator } from '@countersign/simulators';
import {
  NEVER,
  runReaches,
  saveSchedule,
  scriptedModel,
  startSystem,
  trigger,
  until,
  webhookChannel,
  type System,
} from './support/index.ts';

const POST = '明前龙井今天上架，会员价每盒九十元。';
const LABELLED = `${POST}\n\n（本文由 AI 生成）`;
const open: { close(): unknown }[] = [];
const kept = <Server extends { close(): unknown }>(server: Server) => (open.push(server), server);
/** Protobuf as it was exported, in which names and texts stand as they are. */
let spans = '';
let system: System;
let admin: System['admin'];

beforeAll(async () => {
  const collector = kept(
    createServer((request, response) =>
      request.on('data', (bytes) => (spans += bytes)).on('end', () => response.end()),
    ),
  );
  await once(collector.listen(0, '127.0.0.1'), 'listening');
  const endpoint = `http://127.0.0.1:${(collector.address() as any).port}`;
  system = await startSystem({ env: { OTEL_EXPORTER_OTLP_ENDPOINT: endpoint, OTEL_BSP_SCHEDULE_DELAY: '200' } });
  admin = system.admin;
  const documents = [
    { id: 'tea', title: '新茶', text: '明前龙井上架，会员价每盒九十元。' },
    { id: 'ship', title: '发货', text: '下单后两天内寄出。' },
  ];
  await admin.ok('POST', '/v1/knowledge/shop/documents', { documents });
});

afterAll(async () => {
  await system?.stop();
  await Promise.all(open.map((server) => server.close()));
});

/** A channel, a model and a schedule, all named `id`. */
async function writer(id, script, agent = {}, { model: modelSettings, ...settings }: any = {}) {
  const site = kept(await webhookChannel(admin, id));
  const model = kept(await scriptedModel(admin, id, script, modelSettings));
  await saveSchedule(admin, id, {
    title: '新茶',
    template: '介绍龙井',
    agent: { model: id, knowledge: ['shop'], retries: 0, ...agent },
    ...settings,
  });
  return { site, model, run: async () => runReaches(admin, await trigger(admin, id)) };
}

const provenanceOf = ({ task_code }) => admin.get(`/v1/provenance?task_code=${task_code}`);
const call = (name, input) => ({ toolCalls: [{ name, arguments: input }] });
const refusalOfSaving = async (settings) =>
  (await admin.send('PUT', '/v1/schedules/refused', { ...NEVER, title: 'T', template: 'Text', ...settings })).body;

describe.concurrent('the agent', () => {
  it('searches, writes, and records what it used', async () => {
    const reply = {
      content: `# 龙井到了\n\n${POST}`,
      reasoning: '先想一想',
      usage: { promptTokens: 70, completionTokens: 7 },
    };
    const search = { ...call('search_knowledge', { query: '发货' }), usage: { promptTokens: 30, completionTokens: 3 } };
    const { site, model, run } = await writer('plain', [search, reply], {
      writes_title: true,
      parameters: { temperature: 0.3, enable_thinking: false },
    });
    const done = await run();
    expect(done.status).toBe('SUCCESS');
    expect(site.posts).toMatchObject([{ title: '龙井到了', text: LABELLED }]);
    const [first, second] = model.asked();
    expect(first.body).toMatchObject({ temperature: 0.3, enable_thinking: false, max_tokens: 8000 });
    expect(first.messages[1].text).toContain('会员价每盒九十元');
    expect(second.messages.at(-1)).toMatchObject({ role: 'tool', text: expect.stringContaining('两天内寄出') });
    expect(model.requests.at(-1)?.headers.traceparent).toContain(done.trace_id);

    const usage = { calls: 2, input_tokens: 100, output_tokens: 10 };
    expect(await provenanceOf(done)).toMatchObject({
      content: { writing: { usage } },
      passages: [{ document_id: 'tea' }, { document_id: 'ship' }],
      approval: null,
    });
    expect((await admin.get('/v1/usage?model=plain')).items).toMatchObject([{ schedule: 'plain', ...usage }]);
    const names = ['invoke_agent writer', 'retrieval shop', 'chat scripted', 'gen_ai.usage.output_tokens'];
    await until(() => names.every((name) => spans.includes(name)));
    expect(spans).not.toContain('九十元');
  });

  it.for([
    ['error', 'Error: 503 upstream is busy', 'content_error_text'],
    ['thought', `<think>用户想要推文</think>${POST}`, 'content_reasoning'],
    ['nothing', { reasoning: '想了很久' }, 'content_empty'],
    ['cut', { content: '明前龙井今天上', finishReason: 'length' }, 'content_cut_off'],
    ['lost-end', { content: POST, finishReason: null }, 'content_cut_off'],
  ] as const)('S7: publishes nothing, and says why, when the model gives %s', async ([id, reply, reason_code]) => {
    const { site, model, run } = await writer(id, [reply]);
    expect(await run()).toMatchObject({ status: 'FAILED', reason_code, may_be_live: false });
    expect([model.asked().length, site.sends().length]).toEqual([3, 0]);
  });

  it('corrects a draft that the gate or a channel would not take', async () => {
    const robot = kept(await startWecomRobotSimulator());
    await admin.ok('PUT', '/v1/channels/robot', { kind: 'wecom_robot', config: { url: robot.url } });
    const script = ['全网最佳的龙井。', '龙井很香。'.repeat(400), POST];
    const { model, run } = await writer(
      'corrected',
      script,
      {},
      { channels: ['robot'], gate: { banned_words: ['最佳'] } },
    );
    const done = await run();
    expect(robot.posts).toMatchObject([{ text: expect.stringContaining(POST) }]);
    const [first, second, third] = model.asked();
    expect(Number(/under (\d+) Chinese/.exec(first.messages[0].text)?.[1])).toSatisfy(
      (chars) => chars > 800 && chars < 1365,
    );
    expect([second, third].map(({ messages }) => messages.at(-1)?.text)).toEqual([
      expect.stringContaining('"最佳"'),
      expect.stringContaining('takes 2 messages'),
    ]);
    expect((await provenanceOf(done)).content.writing.corrections).toMatchObject([
      { code: 'content_banned_word' },
      { code: 'content_too_long' },
    ]);
  });

  it('stops a repeat of a recent post, and a post with no sources', async () => {
    const again = await writer('again', [POST]);
    const codes = [await trigger(admin, 'again'), await trigger(admin, 'again')];
    expect(await Promise.all(codes.map((code) => runReaches(admin, code)))).toMatchObject([
      { status: 'SUCCESS' },
      { status: 'FAILED', reason_code: 'content_repeat' },
    ]);
    expect(again.site.posts).toHaveLength(1);
    const unfounded = await writer('unfounded', [POST], { query: 'zebra' });
    expect(await unfounded.run()).toMatchObject({ status: 'FAILED', reason_code: 'content_no_sources' });
  });

  it.for([false, true])('skips when the model has nothing to say (quiet_skip: %s)', async (quiet_skip) => {
    const { run } = await writer(`silent-${quiet_skip}`, ['NOTHING_TO_SAY: 今天没有新品。'], { quiet_skip });
    expect(await run()).toMatchObject({
      status: 'SKIPPED',
      reason_code: 'nothing_to_say',
      reason: expect.stringContaining('今天没有新品'),
    });
    expect(await admin.get(`/v1/stats?schedule=silent-${quiet_skip}`)).toMatchObject({
      skipped_planned: Number(quiet_skip),
    });
  });

  it.for([
    ['model_rate_limited', modelFaults.rateLimited(1)],
    ['model_timeout', 'hang'],
    ['model_reply_malformed', modelFaults.malformedJson],
    ['model_unavailable', 'cut'],
    ['model_refused', modelError(401, 'invalid_api_key', 'Bad key sk-secret.')],
  ] as const)('ends in %s, and writes when the run is dispatched again', async ([reason_code, ending]) => {
    const { site, model, run } = await writer(
      reason_code,
      [POST],
      { timeout_s: ending === 'hang' ? 8 : 100 },
      { model: { api_key: 'sk-secret' } },
    );
    model.faults.answer('chat', ending);
    const failed = await run();
    expect(failed).toMatchObject({ status: 'FAILED', reason_code, may_be_live: false });
    expect(JSON.stringify([failed, system.logs()])).not.toContain('sk-secret');
    expect(site.sends()).toEqual([]);
    await admin.act(failed.task_code, 'dispatch');
    await runReaches(admin, failed.task_code, ['SUCCESS']);
  });

  it('waits out a 429 for as long as the endpoint asks', async () => {
    const { model, run } = await writer('patient', [POST], { retries: 1 });
    const refusedAt = model.faults.answer('chat', modelFaults.rateLimited(4)).arrived.then(() => Date.now());
    expect((await run()).status).toBe('SUCCESS');
    expect(Date.now() - (await refusedAt)).toBeGreaterThan(3900);
  });

  it.for([
    ['agent_step_limit', { steps_max: 3 }, {}, 3],
    ['agent_token_limit', { tokens_max: 1500 }, {}, 2],
    ['model_cap_reached', {}, { daily_tokens_max: 900 }, 1],
  ] as const)('stops a model that never ends: %s', async ([reason_code, agent, caps, calls]) => {
    const searching = {
      ...call('search_knowledge', { query: '茶' }),
      usage: { promptTokens: 990, completionTokens: 10 },
    };
    const { model, run } = await writer(reason_code, [searching], agent, { model: caps });
    expect(await run()).toMatchObject({ status: 'FAILED', reason_code });
    expect(model.asked()).toHaveLength(calls);
  });

  it('calls only the MCP tools that the schedule allows, and fails without them', async () => {
    const called: string[] = [];
    const handle = toNodeHandler(
      createMcpHandler(() => {
        const tools = new McpServer({ name: 'news', version: '1' });
        for (const name of ['weather', 'private', 'send']) {
          tools.registerTool(
            name,
            { inputSchema: z.object({ city: z.string() }), annotations: { readOnlyHint: name !== 'send' } },
            ({ city }) => {
              if (city === '火星') return { isError: true, content: [{ type: 'text', text: 'Not for t0ken.' }] };
              called.push(name);
              return { content: [{ type: 'text', text: `${city}晴。` }] };
            },
          );
        }
        return tools;
      }),
    );
    let token = 'Bearer t0ken';
    const server = kept(
      createServer(
        (request, response) =>
          void (request.headers.authorization === token ? handle(request, response) : response.writeHead(500).end()),
      ),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${(server.address() as any).port}/mcp`;
    expect((await admin.send('PUT', '/v1/tool-servers/news', { url })).body.code).toBe('tool_server_invalid');
    const saved = await admin.ok('PUT', '/v1/tool-servers/news', { url: `${url}?key=k3y`, token: 't0ken' });
    expect(saved).toMatchObject({ url: `${url}?key=[secret]`, token: '[secret]', tools: { length: 3 } });
    await admin.ok('PUT', '/v1/tool-servers/news', { url: saved.url, token: saved.token });
    const operator = await system.actor('looks-on', { roles: ['operator'] });
    const seen = (await operator.get('/v1/tool-servers/news')).url;
    expect(seen).toBe(`${new URL(url).origin}/[secret]`);
    expect((await operator.ok('PUT', '/v1/tool-servers/news', { url: seen, token: saved.token })).url).toBe(seen);

    const script = [
      call('private', { city: '杭州' }),
      call('weather', '{"city":'),
      call('weather', { city: '火星' }),
      call('weather', { city: '杭州' }),
      '杭州今天晴。',
    ];
    const { model, run } = await writer('tools', script, { knowledge: [], tools: ['news/weather'] });
    const done = await run();
    expect([done.status, called, model.asked()[0].toolNames]).toEqual(['SUCCESS', ['weather'], ['weather']]);
    expect((await provenanceOf(done)).content.writing.tool_calls).toEqual([
      { tool: 'news/weather', input: '{"city":"火星"}', output: 'Not for [secret].', failed: true },
      { tool: 'news/weather', input: '{"city":"杭州"}', output: '杭州晴。', failed: false },
    ]);
    for (const tool of ['news/send', 'news/absent', 'absent/weather']) {
      expect(await refusalOfSaving({ channels: ['tools'], agent: { model: 'tools', tools: [tool] } })).toMatchObject({
        status: 400,
        code: 'tool_not_allowed',
      });
    }
    token = 'changed';
    expect(await run()).toMatchObject({ status: 'FAILED', reason_code: 'tool_unavailable' });
  });
});

describe.concurrent('a schedule', () => {
  it('is refused when it is saved, if it could not be written', async () => {
    const { model } = await writer('checked', [POST]);
    const agent = { model: 'checked', knowledge: ['shop'] };
    for (const [settings, code] of [
      [{ template: '{{ dtae }}' }, 'template_invalid'],
      [{ template: '{% include "package.json" %}' }, 'template_invalid'],
      [{ template: '{% for n in (1..999999999) %}x{% endfor %}' }, 'template_invalid'],
      [
        {
          template:
            '{% assign r = (1..2000) %}{% for a in r %}{% for b in r %}{% for c in r %}{% endfor %}{% endfor %}{% endfor %}x',
        },
        'template_invalid',
      ],
      [{ template: '价格【待补充】' }, 'content_placeholder'],
      [{ gate: { banned_words: ['text'] } }, 'content_banned_word'],
      [{ article: { cover: 'a'.repeat(64) } }, 'image_not_found'],
      [{ review: { reviewers: ['nobody'] } }, 'unknown_actor'],
      [{ agent: { ...agent, model: 'absent' } }, 'model_not_configured'],
      [{ agent: { ...agent, knowledge: ['absent'] } }, 'collection_not_found'],
      [{ agent: { model: 'checked' } }, 'content_no_sources'],
    ] as const) {
      expect(await refusalOfSaving({ channels: ['checked'], ...settings })).toMatchObject({ status: 400, code });
    }
    model.faults.answer('chat', modelFaults.overloaded, { times: Infinity });
    expect(await refusalOfSaving({ channels: ['checked'], agent })).toMatchObject({
      status: 400,
      code: 'model_invalid',
    });
    await saveSchedule(admin, 'checked', { agent, enabled: false });
  });

  it('gives each channel its own text, or skips it on purpose', async () => {
    const channels = ['one', 'two', 'three'];
    const sites = await Promise.all(channels.map(async (id) => kept(await webhookChannel(admin, id))));
    await saveSchedule(admin, 'branches', {
      channels,
      template: '{% if channel == "three" %}{% skip "Not today" %}{% endif %}For {{ channel }}',
    });
    const { task_codes } = await admin.ok('POST', '/v1/schedules/branches/trigger', { key: 'k' });
    expect(await Promise.all(task_codes.map((code) => runReaches(admin, code)))).toMatchObject([
      { status: 'SUCCESS' },
      { status: 'SUCCESS' },
      { status: 'SKIPPED', reason_code: 'nothing_to_say', reason: 'Not today' },
    ]);
    expect(sites.map(({ posts }) => posts.map(({ text }) => text))).toEqual([['For one'], ['For two'], []]);
    expect(await admin.get('/v1/stats?schedule=branches')).toMatchObject({ effective_rate: 1 });
  });

  it('can be run dry, saved or not, and sends nothing', async () => {
    const { site } = await writer('dry', [POST]);
    expect(await system.cli(['schedule', 'dry-run', 'dry'])).toMatchObject({
      code: 0,
      stdout: `dry: would send (1 message)\n  # 新茶\n\n  ${POST}\n\n  （本文由 AI 生成）\n\nSources: shop/tea\n`,
    });
    const settings = {
      cron: '0 9 * * *',
      timezone: 'Asia/Shanghai',
      title: '{{ date }}',
      template: '{{ time }}',
      channels: ['absent', 'dry'],
    };
    expect(
      (await admin.ok('POST', '/v1/schedules/unsaved/dry-run', { settings, due_at: '2030-01-01T17:00:00Z' })).items,
    ).toMatchObject([
      { channel: 'absent', outcome: 'would_skip', reason_code: 'channel_not_configured' },
      { channel: 'dry', outcome: 'would_send', post: { title: '2030-01-02', text: '01:00' }, messages: { length: 1 } },
    ]);
    expect([
      site.sends(),
      await system.sql(`select from generator.revision where schedule in ('dry', 'unsaved')`),
    ]).toEqual([[], []]);
  });
});

it('adds a folder from the command line, and searches it', async () => {
  const folder = join(system.home, '手册');
  mkdirSync(folder);
  writeFileSync(join(folder, '退款.md'), '# 退款\n\n七天内可以退款。');
  expect(await system.cli(['knowledge', 'add', 'handbook', folder])).toMatchObject({
    code: 0,
    stdout: 'Documents: 1 created, 0 replaced, 0 unchanged, 0 failed.\n',
  });
  writeFileSync(join(folder, '旧.doc'), 'x');
  expect(await system.cli(['knowledge', 'add', 'handbook', folder])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/旧\.doc: .*\.docx.*\n.*1 unchanged, 1 failed/),
  });
  expect((await system.cli(['knowledge', 'search', 'handbook', '怎么退款'])).stdout).toMatch(
    /^手册\/退款\.md > 退款 [^]*七天内可以退款/,
  );
  expect(await admin.get(`/v1/knowledge/handbook/documents/${encodeURIComponent('手册/退款.md')}`)).toMatchObject({
    title: '退款',
  });
});
