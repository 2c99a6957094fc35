import { hash } from 'node:crypto';
import { startWechatSimulator, type WechatSimulator } from '@countersign/simulators';
import type { Fixture } from './fixture.ts';

const WRONG = 'not-the-real-secret';

/** Starts as a PNG does, which is all that the adapter and the simulator look at. */
export function png(filling: string | Uint8Array): Buffer {
  return Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), Buffer.from(filling)]);
}

export function sha256Of(bytes: Uint8Array): string {
  return hash('sha256', bytes);
}

export function imageStore(...images: Uint8Array[]): (sha256: string) => Promise<Uint8Array | undefined> {
  return async (sha256) => images.find((bytes) => sha256Of(bytes) === sha256);
}

/** A real picture of one pixel, which an upload accepts too. */
export const COVER = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==',
  'base64',
);

export function wechatConfig({ baseUrl, switches }: WechatSimulator): object {
  return { app_id: switches.appId, secret: switches.secret, base_url: baseUrl };
}

export const WECHAT_FIXTURE: Fixture = {
  name: 'WeChat Official Account',
  kind: 'wechat_mp',
  proof: 'read_back',
  findsLostPost: true,
  async start() {
    const simulator = await startWechatSimulator({ jobMs: Infinity });
    const config = wechatConfig(simulator);
    return {
      simulator,
      config,
      wrongConfig: { ...config, secret: WRONG },
      secrets: [simulator.switches.secret, WRONG],
      article: { cover: sha256Of(COVER) },
      image: imageStore(COVER),
      settle: () => simulator.settle(),
    };
  },
};
