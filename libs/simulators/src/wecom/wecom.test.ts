import { describe, expect, it } from 'vitest';
import { HOUR, MINUTE } from '../core/clock.ts';
import { decrypt, encryptBytes } from '../core/tencent-crypto.ts';
import { json, receiver, started } from '../core/testing.ts';
import { startWecomAppSimulator } from './app.ts';
import { startWecomRobotSimulator } from './robot.ts';
import { startWecomSmartRobotSimulator } from './smart-robot.ts';

const message = (msgtype, content) => ({ msgtype, [msgtype]: { content } });

describe('the WeCom robot', () => {
  it('refuses long markdown inside HTTP 200, and cuts long text silently', async () => {
    const sim = await started(startWecomRobotSimulator());
    expect(await json(sim.url, message('markdown', '测'.repeat(1366)))).toMatchObject({ errcode: 40058 });
    expect(await json(sim.url, message('text', '测'.repeat(1366)))).toMatchObject({ errcode: 0 });
    expect(sim.posts).toMatchObject([{ text: '测'.repeat(682) }]);
  });

  it('allows 20 a minute', async () => {
    const sim = await started(startWecomRobotSimulator());
    await Promise.all(Array.from({ length: 20 }, () => json(sim.url, message('text', 'a'))));
    expect(await json(sim.url, message('text', 'a'))).toMatchObject({ errcode: 45009 });
    sim.clock.advance(MINUTE);
    expect(await json(sim.url, message('text', 'a'))).toMatchObject({ errcode: 0 });
  });

  it('pings from markdown', async () => {
    const sim = await started(startWecomRobotSimulator());
    await json(sim.url, message('markdown', 'hi <@bob>'));
    expect(sim.posts.map((post) => post.mentions)).toEqual([['bob']]);
  });

  it.each([
    [true, 93000],
    [false, 44004],
  ])('with checksKeyFirst %s answers an empty post on a dead key with %i', async (checksKeyFirst, errcode) => {
    const sim = await started(startWecomRobotSimulator({ state: 'removed', checksKeyFirst }));
    expect(await json(sim.url, message('text', ''))).toMatchObject({ errcode });
  });
});

describe('the WeCom app', () => {
  async function app(options) {
    const sim = await started(startWecomAppSimulator(options));
    const { corpId, secret, agentId } = sim.switches;
    const { access_token } = await json(`${sim.url}/cgi-bin/gettoken?corpid=${corpId}&corpsecret=${secret}`);
    const send = (extra) =>
      json(`${sim.url}/cgi-bin/message/send?access_token=${access_token}`, {
        agentid: agentId,
        touser: 'Alice',
        ...message('text', 'hi'),
        ...extra,
      });
    return { sim, send };
  }

  it('reports a failed recipient, in lower case, inside a success', async () => {
    const { sim, send } = await app({ users: ['Alice'] });
    expect(await send({ touser: 'Alice|Bob' })).toMatchObject({ errcode: 0, invaliduser: 'bob' });
    expect(await send({ touser: 'Bob' })).toMatchObject({ errcode: 81013 });
    expect(sim.posts).toMatchObject([{ recipients: ['alice'] }]);
  });

  it('drops what is over the rate without saying so', async () => {
    const { sim, send } = await app({ perPersonPerMinute: 1 });
    await send();
    expect(await send()).toMatchObject({ errcode: 0 });
    expect(sim.posts).toHaveLength(1);
  });

  it('suppresses an identical request for half an hour', async () => {
    const { sim, send } = await app();
    await send({ enable_duplicate_check: 1 });
    await send({ enable_duplicate_check: 1 });
    expect(sim.posts).toHaveLength(1);
    sim.clock.advance(30 * MINUTE);
    await send({ enable_duplicate_check: 1 });
    expect(sim.posts).toHaveLength(2);
  });

  it('gives a token to an untrusted address, and lets tokens expire or be revoked', async () => {
    const { sim, send } = await app({ ipAllowed: false });
    expect(await send()).toMatchObject({ errcode: 60020 });
    sim.clock.advance(2 * HOUR);
    expect(await send()).toMatchObject({ errcode: 42001 });
    sim.tokens.revoke();
    expect(await send()).toMatchObject({ errcode: 40014 });
  });
});

describe('the WeCom smart robot', () => {
  async function robot() {
    const sim = await started(startWecomSmartRobotSimulator());
    const { encodingAesKey } = sim.switches;
    const heard = [];
    const inbox = await receiver(({ query, json: body }) => {
      if (query.echostr) return { body: decrypt(encodingAesKey, query.echostr).message };
      heard.push(JSON.parse(decrypt(encodingAesKey, body.encrypt).message));
      return {};
    });
    sim.switches.callbackUrl = inbox.url;
    return { sim, heard };
  }

  it('takes one late reply to a mention', async () => {
    const { sim, heard } = await robot();
    expect(await sim.chat.verifyCallbackUrl()).toBe(true);
    await (await sim.chat.say('alice', 'done 42')).redeliver();
    expect(heard).toMatchObject([{ text: { content: '@Bot done 42' } }, { msgid: heard[0].msgid }]);
    expect(await json(heard[0].response_url, message('markdown', '好'))).toMatchObject({ errcode: 0 });
    expect(await json(heard[0].response_url, message('markdown', '好'))).toMatchObject({ errcode: 60140 });
    expect(sim.posts).toMatchObject([{ text: '好', recipients: ['team'] }]);
  });

  it('serves a file encrypted, for five minutes', async () => {
    const { sim, heard } = await robot();
    const bytes = Buffer.from('周报');
    await sim.chat.sendFile('alice', { name: 'a.txt', bytes });
    expect(Buffer.from(await (await fetch(heard[0].file.url)).arrayBuffer())).toEqual(
      encryptBytes(sim.switches.encodingAesKey, bytes),
    );
    sim.clock.advance(5 * MINUTE);
    expect((await fetch(heard[0].file.url)).status).toBe(403);
  });
});
