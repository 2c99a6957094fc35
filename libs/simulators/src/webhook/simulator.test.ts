import { describe, expect, it } from 'vitest';
import { json, request, started } from '../core/testing.ts';
import { standardWebhookSignature, startWebhookSimulator } from './simulator.ts';

const post = { type: 'post', key: 'a/1', title: '早报', text: 'hello' };
const statusUrl = (sim) => sim.statusUrl.replace('{key}', 'a%2F1');

describe('the webhook receiver', () => {
  it.each([
    [false, 2],
    [true, 1],
  ])('with dedupe %s shows a repeated key %i times', async (dedupe, count) => {
    const sim = await started(startWebhookSimulator({ dedupe }));
    await request(sim.url, post);
    await request(sim.url, post);
    expect(sim.posts).toHaveLength(count);
    expect(await json(statusUrl(sim))).toMatchObject({ status: 'published' });
  });

  it('can answer 200 and never publish', async () => {
    const sim = await started(startWebhookSimulator({ mode: 'drop' }));
    expect((await request(sim.url, post)).status).toBe(200);
    expect((await request(statusUrl(sim))).status).toBe(404);
  });

  it('publishes a pending post when its time comes', async () => {
    const sim = await started(startWebhookSimulator({ mode: 'pending', pendingMs: 600_000 }));
    await request(sim.url, post);
    expect(await json(statusUrl(sim))).toEqual({ status: 'pending' });
    sim.clock.advance(600_000);
    expect(sim.posts).toMatchObject([{ title: '早报', text: 'hello' }]);
  });

  it('checks signatures as Standard Webhooks does', async () => {
    const secret = 'whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw';
    expect(standardWebhookSignature(secret, 'msg_p5jXN8AQM9LWM0D4loKWxJek', '1614265330', '{"test": 2432232314}')).toBe(
      'v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=',
    );
    const sim = await started(startWebhookSimulator({ secret }));
    expect((await request(sim.url, post)).status).toBe(401);
  });
});

describe('faults', () => {
  it('answers without effect, as often as asked', async () => {
    const sim = await started(startWebhookSimulator());
    sim.faults.answer('send', { status: 503 }, { skip: 1, times: 2 });
    const statuses = [];
    for (let n = 0; n < 4; n++) statuses.push((await request(sim.url, post)).status);
    expect(statuses).toEqual([200, 503, 503, 200]);
    expect(sim.posts).toHaveLength(2);
  });

  it('takes effect and then cuts the connection', async () => {
    const sim = await started(startWebhookSimulator());
    sim.faults.afterEffect('post', 'cut');
    await expect(request(sim.url, post)).rejects.toThrow('fetch failed');
    expect(sim.posts).toHaveLength(1);
  });

  it.each([
    ['before', 0],
    ['after', 1],
  ])('holds a call %s its effect, which outlives the sender', async (stage, whileHeld) => {
    const sim = await started(startWebhookSimulator());
    const hold = sim.faults.hold('send', stage);
    const sender = new AbortController();
    const sent = fetch(sim.url, { method: 'POST', body: JSON.stringify(post), signal: sender.signal });
    await hold.arrived;
    expect(sim.posts).toHaveLength(whileHeld);
    sender.abort();
    await expect(sent).rejects.toThrow('aborted');
    await hold.release();
    expect(sim.posts).toHaveLength(1);
  });

  it('names the endpoints when given an unknown one', async () => {
    const sim = await started(startWebhookSimulator());
    expect(() => sim.faults.answer('psot', 'cut')).toThrow('post, ping, status');
  });
});
