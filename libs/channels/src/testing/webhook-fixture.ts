import { startWebhookSimulator } from '@countersign/simulators';
import type { Fixture } from './fixture.ts';

const [SECRET, WRONG] = ['the signing secret', 'not the real secret'].map((text) => `whsec_${btoa(text)}`) as [
  string,
  string,
];

export const WEBHOOK_FIXTURE: Fixture = {
  name: 'Webhook',
  kind: 'webhook',
  proof: 'read_back',
  findsLostPost: true,
  async start() {
    const simulator = await startWebhookSimulator({ secret: SECRET });
    const config = { url: simulator.url, status_url: simulator.statusUrl, secret: SECRET };
    return { simulator, config, wrongConfig: { ...config, secret: WRONG }, secrets: [SECRET, WRONG] };
  },
};
