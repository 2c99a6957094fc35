import { describe, expect, it } from 'vitest';
import { json, request, started } from '../core/testing.ts';
import { startSlackSimulator } from './simulator.ts';

async function slack(options) {
  const sim = await started(startSlackSimulator({ perSecond: Infinity, ...options }));
  const api = (method, body) =>
    json(`${sim.url}/api/${method}`, body, { authorization: `Bearer ${sim.switches.token}` });
  return { sim, api, send: (text, extra) => api('chat.postMessage', { channel: 'C1', text, ...extra }) };
}

describe('Slack', () => {
  it('splits long text into several messages, and answers with one', async () => {
    const { sim, send } = await slack();
    expect(await send('x'.repeat(4100))).toMatchObject({ ok: true, ts: sim.posts[1].id });
    expect(sim.posts.map((post) => post.text.length)).toEqual([4000, 100]);
  });

  it('pings unless the text is escaped', async () => {
    const { sim, send } = await slack();
    await send('low (< 10%) <!channel>');
    await send('low (&lt; 10%) &lt;!channel&gt;');
    expect(sim.posts).toMatchObject([{ mentions: ['all'] }, { text: 'low (< 10%) <!channel>', mentions: [] }]);
  });

  it('reads back rewritten text, and metadata only when asked', async () => {
    const { api, send } = await slack();
    const metadata = { event_type: 'post', event_payload: { key: 'k' } };
    const { ts } = await send('🎉 https://a.example', { metadata });
    const history = `conversations.history?channel=C1&oldest=${ts}&latest=${ts}&inclusive=true`;
    expect((await api(history)).messages[0].metadata).toBeUndefined();
    expect(await api(`${history}&include_all_metadata=true`)).toMatchObject({
      messages: [{ text: ':tada: <https://a.example>', metadata }],
    });
  });

  it('fails by HTTP status on the webhook, and inside 200 on the API', async () => {
    const { sim, send } = await slack({ perSecond: 0 });
    const limited = await request(sim.webhookUrl, { text: 'a' });
    expect([limited.status, limited.headers.get('retry-after')]).toEqual([429, '1']);
    sim.switches.state = 'archived';
    expect((await request(sim.webhookUrl, { text: 'a' })).status).toBe(410);
    expect(await send('a')).toEqual({ ok: false, error: 'is_archived' });
  });

  it('can let a burst through, then drop messages while saying ok', async () => {
    const { sim, send } = await slack({ perSecond: 0, burstPerMinute: 1, overRate: 'drop' });
    expect([await send('a'), await send('b')]).toMatchObject([{ ok: true }, { ok: true }]);
    expect(sim.posts).toMatchObject([{ text: 'a' }]);
  });
});
