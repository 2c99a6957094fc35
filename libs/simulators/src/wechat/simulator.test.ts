import { describe, expect, it } from 'vitest';
import { DAY, MINUTE } from '../core/clock.ts';
import { decrypt, signature } from '../core/tencent-crypto.ts';
import { json, receiver, started } from '../core/testing.ts';
import { startWechatSimulator } from './simulator.ts';

async function account(options) {
  const sim = await started(startWechatSimulator({ jobMs: Infinity, ...options }));
  const credentials = { grant_type: 'client_credential', appid: sim.switches.appId, secret: sim.switches.secret };
  const token = async (extra) =>
    (await json(`${sim.url}/cgi-bin/stable_token`, { ...credentials, ...extra })).access_token;
  const call = async (path, body) => json(`${sim.url}/cgi-bin/${path}?access_token=${await token()}`, body);
  async function upload(path) {
    const body = new FormData();
    body.set('media', new Blob([Buffer.from('89504e470d0a1a0a', 'hex')]), 'a.png');
    return (
      await fetch(`${sim.url}/cgi-bin/${path}?type=image&access_token=${await token()}`, { method: 'POST', body })
    ).json();
  }
  const cover = (await upload('material/add_material')).media_id;
  const draft = (content = '<p>正文</p>') =>
    call('draft/add', { articles: [{ title: '早报', content, thumb_media_id: cover }] });
  const mass = ({ media_id }, clientmsgid) =>
    call('message/mass/sendall', { filter: { is_to_all: true }, msgtype: 'mpnews', mpnews: { media_id }, clientmsgid });
  return { sim, token, call, upload, cover, draft, mass };
}

describe('the WeChat Official Account', () => {
  it('keeps a stable token until its last minutes or a forced refresh', async () => {
    const { sim, token } = await account();
    const first = await token();
    const count = () => json(`${sim.url}/cgi-bin/draft/count?access_token=${first}`);
    sim.clock.advance(116 * MINUTE);
    expect(await token()).not.toBe(first);
    expect(await count()).toEqual({ total_count: 0 });
    await token({ force_refresh: true });
    expect(await count()).toMatchObject({ errcode: 40001 });
  });

  it('publishes without outside images, and can take the post down later', async () => {
    const { sim, call, upload, draft } = await account();
    const { url } = await upload('media/uploadimg');
    const saved = await draft(`<p>a &lt; b</p><img src="${url}"><img src="https://other.example/a.png">`);
    const job = await call('freepublish/submit', saved);
    expect(await call('freepublish/get', job)).toMatchObject({ publish_status: 1 });
    sim.settle();
    const done = await call('freepublish/get', job);
    expect(sim.posts).toMatchObject([{ id: done.article_id, title: '早报', text: 'a < b', images: [url] }]);
    expect(await call('draft/get', saved)).toMatchObject({ errcode: 40007 });
    expect(await call('freepublish/batchget', { offset: 0, count: 20 })).toMatchObject({
      item: [{ article_id: done.article_id }],
    });
    sim.takeDown(done.article_id);
    expect(await call('freepublish/get', job)).toMatchObject({ publish_status: 6 });
    expect(await call('freepublish/getarticle', done)).toMatchObject({ news_item: [{ is_deleted: true }] });
    expect(sim.posts).toEqual([]);
  });

  it('fails a job after errcode 0, and runs out of polls until the next day', async () => {
    const { sim, call, draft } = await account({ jobMs: 0, publishOutcome: 3, dailyQuotas: { 'freepublish/get': 0 } });
    const job = await call('freepublish/submit', await draft());
    expect(job.errcode).toBe(0);
    expect(await call('freepublish/get', job)).toMatchObject({ errcode: 45009 });
    sim.switches.dailyQuotas = {};
    expect(await call('freepublish/get', job)).toMatchObject({ publish_status: 3, fail_idx: [1] });
    sim.clock.advance(DAY);
    expect(sim.quotaUsed('freepublish/get')).toBe(0);
  });

  it('lets an unverified account save drafts but not publish', async () => {
    const { call, draft } = await account({ account: 'unverified' });
    expect(await call('freepublish/submit', await draft())).toMatchObject({ errcode: 48001 });
    expect(await call('draft/count')).toEqual({ total_count: 1 });
  });

  it('keeps a unicode escape as six characters', async () => {
    const { call, cover } = await account();
    const saved = await call(
      'draft/add',
      `{"articles":[{"title":"\\u65e9","content":"a","thumb_media_id":"${cover}"}]}`,
    );
    expect(await call('draft/get', saved)).toMatchObject({ news_item: [{ title: '\\u65e9' }] });
  });

  it('answers a repeated clientmsgid with the first id, and allows one mass send a day', async () => {
    const { sim, draft, mass } = await account({ jobMs: 0 });
    const saved = await draft();
    const { msg_id } = await mass(saved, 'k');
    expect(await mass(saved, 'k')).toMatchObject({ errcode: 45065, msg_id });
    expect(await mass(await draft(), 'other')).toMatchObject({ errcode: 45028 });
    expect(sim.posts).toMatchObject([{ format: 'mass', recipients: ['all'] }]);
  });

  it('pushes an encrypted success that reached nobody, again if it is not acknowledged', async () => {
    const inbox = await receiver(({ query }) => ({ body: query.echostr ?? 'success' }));
    const { sim, draft, mass } = await account({
      jobMs: 0,
      followers: 0,
      callbackUrl: inbox.url,
      callbackMode: 'safe',
    });
    inbox.faults.answer('callback', { status: 500 });
    await mass(await draft(), 'k');
    expect(await sim.callbacks[0].delivered).toEqual({ status: 200, text: 'success' });
    const { query, text } = inbox.requests[1];
    const encrypted = /<Encrypt><!\[CDATA\[(.*?)]]>/.exec(text)[1];
    expect(query.msg_signature).toBe(signature(sim.switches.callbackToken, query.timestamp, query.nonce, encrypted));
    expect(decrypt(sim.switches.encodingAesKey, encrypted).message).toMatch(/send success.*<SentCount>0</);
    expect(sim.posts).toEqual([]);
    expect(await sim.verifyCallbackUrl()).toBe(true);
  });
});
