import { describe, expect, it } from 'vitest';
import { MINUTE } from '../core/clock.ts';
import { json, receiver, request, started } from '../core/testing.ts';
import { startFeishuAppSimulator } from './app.ts';
import { encryptEvent, eventSignature } from './events.ts';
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
  });

  it('can send without being able to read back, until the quota is spent', async () => {
    const { send, call } = await app({ scopes: ['im:message'], monthlyQuota: 2 });
    const { data } = await send('text', { text: 'hi' });
    expect(await call(`/${data.message_id}`)).toMatchObject({ code: 230027 });
    expect(await send('text', { text: 'hi' })).toMatchObject({ code: 99991403 });
  });
});

describe('people in a Feishu chat', () => {
  it('are encrypted and signed as in the published vectors', async () => {
    const encrypted = 'P37w+VZImNgPEO1RBhJ6RtKl7n6zymIbEG1pReEzghk=';
    expect(encryptEvent('test key', 'hello world', Buffer.from(encrypted, 'base64').subarray(0, 16))).toBe(encrypted);
    expect(eventSignature('1700000000', 'abc', 'test key', `{"encrypt":"${encrypted}"}`)).toBe(
      '0c09d96c2aef2ad08179b3967ea410bbc91dab24ce3aec05af962cf1935844af',
    );
    const inbox = await receiver(() => ({ body: {} }));
    const { sim } = await app({ callbackUrl: inbox.url, encryptKey: 'k' });
    await sim.chat.say('ou_alice', 'hi');
    await sim.chat.say('ou_alice', 'hi', { forged: true });
    const isSigned = ({ headers, text: body }) =>
      headers['x-lark-signature'] ===
      eventSignature(headers['x-lark-request-timestamp'], headers['x-lark-request-nonce'], 'k', body);
    expect(inbox.requests.map(isSigned)).toEqual([true, false]);
  });

  it('have a message retried until it is acknowledged', async () => {
    const inbox = await receiver(() => ({ body: {} }));
    const { sim } = await app({ callbackUrl: inbox.url });
    inbox.faults.answer('callback', { status: 500 });
    const { messageId } = await sim.chat.say('ou_alice', '派单 @ou_bob');
    sim.clock.advance(MINUTE);
    await expect.poll(() => inbox.requests.length, { timeout: 5000 }).toBe(2);
    expect(inbox.requests[1].json.event.message).toMatchObject({
      message_id: messageId,
      content: '{"text":"@_user_1 派单 @_user_2"}',
      mentions: [{ id: { open_id: 'ou_bot' } }, { id: { open_id: 'ou_bob' } }],
    });
  });

  it('send files that the app can download', async () => {
    const inbox = await receiver(() => ({ body: {} }));
    const { sim, headers } = await app({ callbackUrl: inbox.url });
    const bytes = Buffer.from([0, 255, 128]);
    const { messageId } = await sim.chat.sendFile('ou_alice', { name: '周报.pdf', bytes });
    const { file_key } = JSON.parse(inbox.requests[0].json.event.message.content);
    const response = await request(
      `${sim.url}/open-apis/im/v1/messages/${messageId}/resources/${file_key}?type=file`,
      undefined,
      headers,
    );
    expect(Buffer.from(await response.arrayBuffer())).toEqual(bytes);
  });

  it('click a button, and see the card that the app answers with', async () => {
    const inbox = await receiver(() => ({
      body: { toast: { content: 'ok' }, card: { type: 'raw', data: card('已验收') } },
    }));
    const { sim, send } = await app({ callbackUrl: inbox.url });
    const button = {
      tag: 'button',
      text: { tag: 'plain_text', content: '验收' },
      behaviors: [{ type: 'callback', value: { seq: 3 } }],
    };
    const { data } = await send('interactive', { ...card(''), body: { elements: [button] } });
    expect(await sim.chat.click('ou_bob', data.message_id, '验收')).toMatchObject({ toast: { content: 'ok' } });
    expect(inbox.requests[0].json.event).toMatchObject({
      operator: { open_id: 'ou_bob' },
      action: { value: { seq: 3 } },
    });
    expect(sim.posts).toMatchObject([{ text: '已验收' }]);
    inbox.faults.answer('callback', { status: 500 });
    expect(await sim.chat.click('ou_bob', data.message_id, '验收', { card: sim.messages[0].earlier[0] })).toMatchObject(
      { error: 200671 },
    );
  });
});
