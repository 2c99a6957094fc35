import { describe, expect, it } from 'vitest';
import { MINUTE } from '../core/clock.ts';
import { json, request, started } from '../core/testing.ts';
import { startFeishuAppSimulator } from './app.ts';
import { feishuRobotSignature, startFeishuRobotSimulator } from './robot.ts';

const text = (words) => ({ msg_type: 'text', content: { text: words } });
const card = (content) => ({
  schema: '2.0',
  config: { update_multi: true },
  body: { elements: [{ tag: 'markdown', content }] },
});

async function app(options) {
  const sim = await started(startFeishuAppSimulator(options));
  const credentials = { app_id: sim.switches.appId, app_secret: sim.switches.appSecret };
  const token = async () =>
    (await json(`${sim.url}/open-apis/auth/v3/tenant_access_token/internal`, credentials)).tenant_access_token;
  const headers = { authorization: `Bearer ${await token()}` };
  const call = (path, body) => json(`${sim.url}/open-apis/im/v1/messages${path}`, body, headers);
  const send = (msg_type, content, uuid) =>
    call('?receive_id_type=chat_id', { receive_id: 'oc_team', msg_type, content: JSON.stringify(content), uuid });
  return { sim, token, headers, call, send };
}

describe('the Feishu robot', () => {
  it('checks the signature and the keywords, inside HTTP 200', async () => {
    expect(feishuRobotSignature('1599360473', 'secret')).toBe('q4jswNiMy51J5JuQV566yJat0/lQ/c+22kINzUgKsGU=');
    const sim = await started(startFeishuRobotSimulator({ secret: 's', keywords: ['早报'] }));
    const timestamp = String(sim.clock.seconds());
    const signed = { timestamp, sign: feishuRobotSignature(timestamp, 's') };
    const unsigned = await request(sim.url, text('早报'));
    expect([unsigned.status, (await unsigned.json()).code]).toEqual([200, 19021]);
    expect(await json(sim.url, { ...signed, ...text('晚报') })).toMatchObject({ code: 19024 });
    expect(await json(sim.url, { ...signed, ...text('早报') })).toMatchObject({ code: 0 });
  });

  it('pings from live markup only', async () => {
    const sim = await started(startFeishuRobotSimulator());
    await json(sim.url, text('<at user_id="all"></at>'));
    await json(sim.url, { msg_type: 'interactive', card: card('&#60;at id=all></at>') });
    expect(sim.posts).toMatchObject([{ mentions: ['all'] }, { text: '<at id=all></at>', mentions: [] }]);
  });
});

describe('the Feishu app', () => {
  it('remembers a uuid for an hour', async () => {
    const { sim, send } = await app();
    const first = await send('text', { text: 'hi' }, 'u');
    sim.clock.advance(MINUTE);
    expect(await send('text', { text: 'hi' }, 'u')).toEqual(first);
    sim.clock.advance(60 * MINUTE);
    await send('text', { text: 'hi' }, 'u');
    expect(sim.posts).toHaveLength(2);
    expect(await send('text', { text: 'hi' }, 'u'.repeat(51))).toMatchObject({ code: 99992402 });
  });

  it('renews a token only in its last half hour, when both work', async () => {
    const { sim, token, send } = await app();
    const first = await token();
    expect(sim.tokens.issued).toEqual([first]);
    sim.clock.advance(91 * MINUTE);
    expect(await token()).not.toBe(first);
    expect(await send('text', { text: 'hi' })).toMatchObject({ code: 0 });
    sim.clock.advance(30 * MINUTE);
    expect(await send('text', { text: 'hi' })).toMatchObject({ code: 99991663 });
  });

  it('reads back other content than was sent', async () => {
    const { send, call } = await app();
    const mention = await send('text', { text: '<at user_id="ou_bob">Bob</at> hi' });
    expect(mention.data).toMatchObject({ body: { content: '{"text":"@_user_1 hi"}' }, mentions: [{ id: 'ou_bob' }] });
    const { data } = await send('interactive', card('正文'));
    expect(JSON.stringify(await call(`/${data.message_id}`))).not.toContain('正文');
    const listed = await call(
      '?container_id_type=chat&container_id=oc_team&sort_type=ByCreateTimeDesc&page_size=1&card_msg_content_type=user_card_content',
    );
    expect(listed.data).toMatchObject({ has_more: true, items: [{ body: { content: JSON.stringify(card('正文')) } }] });
  });

  it('can send without being able to read back, until the quota is spent', async () => {
    const { send, call } = await app({ scopes: ['im:message'], monthlyQuota: 2 });
    const { data } = await send('text', { text: 'hi' });
    expect(await call(`/${data.message_id}`)).toMatchObject({ code: 230027 });
    expect(await send('text', { text: 'hi' })).toMatchObject({ code: 99991403 });
  });
});
