import { describe, expect, it } from 'vitest';
import { json, request, started } from '../core/testing.ts';
import { modelFaults, startModelSimulator } from './simulator.ts';

const ask = { model: 'm', messages: [{ role: 'user', content: [{ type: 'text', text: '写一份早报' }] }] };

describe('the model server', () => {
  it('plays a list of replies, which faults do not use up, and says when it ends', async () => {
    const script = [
      { toolCalls: [{ name: 'search', arguments: { q: 'a' } }] },
      { content: '早', finishReason: 'length' },
    ];
    const sim = await started(startModelSimulator({ script }));
    const chat = () => request(`${sim.url}/chat/completions`, ask);
    sim.faults.answer('chat', modelFaults.rateLimited(7));
    expect((await chat()).headers.get('retry-after')).toBe('7');
    expect((await (await chat()).json()).choices).toMatchObject([
      {
        finish_reason: 'tool_calls',
        message: { tool_calls: [{ function: { name: 'search', arguments: '{"q":"a"}' } }] },
      },
    ]);
    expect((await (await chat()).json()).choices).toMatchObject([
      { finish_reason: 'length', message: { content: '早' } },
    ]);
    expect(await (await chat()).json()).toMatchObject({ error: { code: 'script_ended' } });
  });

  it('embeds texts that share words close together, for the holder of the key', async () => {
    const sim = await started(startModelSimulator({ apiKey: 'k' }));
    expect((await request(`${sim.url}/embeddings`, {})).status).toBe(401);
    const input = ['退款政策', '退款政策', '如何退款', 'office hours'];
    const { data } = await json(`${sim.url}/embeddings`, { model: 'm', input }, { authorization: 'Bearer k' });
    const [, same, near, far] = data.map(({ embedding }) =>
      embedding.reduce((sum, value, at) => sum + value * data[0].embedding[at], 0),
    );
    expect(same).toBeCloseTo(1);
    expect(near).toBeGreaterThan(far);
  });
});
