import { expect, it, onTestFinished, vi } from 'vitest';
import { ADAPTERS } from '@countersign/channels';
import { startFeishuAppSimulator, startWebhookSimulator, startWecomRobotSimulator } from '@countersign/simulators';
import { feishuAppConfig } from '../../../libs/channels/src/testing/chat-fixtures.ts';
import { stepsFor } from './steps.ts';

it('does not promise read-back for an app that may not read', async () => {
  const feishu = await startFeishuAppSimulator({ scopes: ['im:message:send_as_bot'] });
  onTestFinished(() => feishu.close());
  const steps = stepsFor([{ id: 'blind', adapter: ADAPTERS.feishu_app, config: feishuAppConfig(feishu) }], []);
  expect(await steps.validate({ channel: 'blind' })).toMatchObject({ ok: true, proof: 'acknowledged' });
});

it('holds two channels on one robot to its one rate', async () => {
  const robot = await startWecomRobotSimulator();
  onTestFinished(() => robot.close());
  const entries = ['a', 'b'].map((id) => ({ id, adapter: ADAPTERS.wecom_robot, config: { url: robot.url } }));
  const steps = stepsFor(entries, []);
  const message = { msgtype: 'markdown', markdown: { content: 'Hello' } };
  for (let n = 0; n < 25; n++) await steps.publish({ channel: n % 2 ? 'a' : 'b', key: '0'.repeat(32), message });
  expect(robot.requests).toHaveLength(20);
});

it('leaves a margin after a full window, since requests arrive later than they leave', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const robot = await startWecomRobotSimulator();
  onTestFinished(() => robot.close());
  const steps = stepsFor([{ id: 'a', adapter: ADAPTERS.wecom_robot, config: { url: robot.url } }], []);
  const message = { msgtype: 'markdown', markdown: { content: 'Hello' } };
  const publish = () => steps.publish({ channel: 'a', key: '0'.repeat(32), message });
  for (let n = 0; n < 20; n++) await publish();
  vi.setSystemTime(Date.now() + 60_000);
  expect(await publish()).toMatchObject({ kind: 'refused', error: { code: 'rate_limited' } });
  vi.setSystemTime(Date.now() + 5000);
  expect(await publish()).toMatchObject({ kind: 'answered' });
});

it.each([400, 500])('finds no proof in a receiver’s HTTP %i that a caller passes on', async (status) => {
  const site = await startWebhookSimulator();
  onTestFinished(() => site.close());
  const steps = stepsFor([{ id: 'site', adapter: ADAPTERS.webhook, config: { url: site.url } }], []);
  const part = { channel: 'site', key: '0'.repeat(32), message: { title: 'T', text: 'Text' } };
  site.faults.answer('send', { status });
  const { reply } = await steps.publish(part);
  expect(reply).toMatchObject({ status });
  expect(await steps.confirm({ ...part, reply, sent_at: new Date().toISOString() })).toMatchObject({ kind: 'failed' });
});
