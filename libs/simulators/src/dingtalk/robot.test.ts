import { describe, expect, it } from 'vitest';
import { MINUTE } from '../core/clock.ts';
import { json, started } from '../core/testing.ts';
import { dingtalkSignature, startDingtalkRobotSimulator } from './robot.ts';

const text = (content, msgUuid) => ({ msgtype: 'text', text: { content }, msgUuid });

describe('the DingTalk robot', () => {
  it('wants milliseconds, a signature and a keyword', async () => {
    expect(encodeURIComponent(dingtalkSignature('1700000000000', 'SECtest'))).toBe(
      'aZLLrriXgn05YbwaGR7knYsLeJADjr9NwLaNNKpxh4g%3D',
    );
    const sim = await started(startDingtalkRobotSimulator({ secret: 's', keywords: ['早报'] }));
    const signed = (time) =>
      `${sim.url}&timestamp=${time}&sign=${encodeURIComponent(dingtalkSignature(String(time), 's'))}`;
    expect(await json(signed(sim.clock.seconds()), text('早报'))).toEqual({
      errcode: 310000,
      errmsg: 'invalid timestamp',
    });
    expect(await json(signed(Date.now()), text('晚报'))).toEqual({
      errcode: 310000,
      errmsg: 'keywords not in content',
    });
    expect(await json(signed(Date.now()), text('早报'))).toEqual({ errcode: 0, errmsg: 'ok' });
  });

  it('stays blocked for ten minutes after one call too many', async () => {
    const sim = await started(startDingtalkRobotSimulator({ perMinute: 1 }));
    const codes = [];
    for (const minutes of [0, 0, 2, 8]) {
      sim.clock.advance(minutes * MINUTE);
      codes.push((await json(sim.url, text('a'))).errcode);
    }
    expect(codes).toEqual([0, 410100, 410100, 0]);
  });

  it('shows a repeated msgUuid once', async () => {
    const sim = await started(startDingtalkRobotSimulator({ errcodeAsString: true }));
    await json(sim.url, text('a', 'u'));
    expect(await json(sim.url, text('a', 'u'))).toMatchObject({ errcode: '0' });
    expect(sim.posts).toHaveLength(1);
  });
});
