import { startWechatSimulator, type WechatOptions } from '@countersign/simulators';
import type { Fixture } from '../../libs/channels/src/testing/fixture.ts';
import { COVER, sha256Of, wechatConfig } from '../../libs/channels/src/testing/wechat-fixture.ts';
import { runReaches, saveSchedule, startSystem, trigger, until } from '../support/index.ts';

export type Bench = Awaited<ReturnType<typeof startBench>>;

export const idOf = (name: string) => name.toLowerCase().replace(/\W+/g, '-');

/** A running system, and ways to put simulated platforms behind it. Each channel has a schedule of the same id. */
export async function startBench(options: Parameters<typeof startSystem>[0]) {
  const system = await startSystem(options);
  const { admin } = system;
  const opened: { close(): Promise<unknown> }[] = [];
  await admin.ok('POST', '/v1/images', { data: COVER.toString('base64') });

  function own<Server extends { close(): Promise<unknown> }>(server: Server) {
    opened.push(server);
    return server;
  }

  async function save(id: string, kind: string, config: object, { confirm = {}, schedule = {}, ...more }: any = {}) {
    const settings = { kind, config, confirm: { poll_s: 0.2, timeout_s: 60, watch_s: 0, ...confirm }, ...more };
    await admin.ok('PUT', `/v1/channels/${id}`, settings);
    await saveSchedule(admin, id, { article: { cover: sha256Of(COVER) }, ...schedule });
    return settings;
  }

  return {
    ...system,
    own,
    save,
    fire: (id: string) => trigger(admin, id),
    reaches: (code: string, ...statuses: string[]) =>
      runReaches(admin, code, statuses.length > 0 ? statuses : undefined),
    /** Fires the schedule, and waits for its run to end. */
    post: async (id: string) => runReaches(admin, await trigger(admin, id)),
    answer: (code: string, action: 'attest' | 'retry', body = {}, api: Pick<typeof admin, 'send'> = admin) =>
      api.send('POST', `/v1/runs/${encodeURIComponent(code)}/${action}`, body),
    alert: (channel: string, kind: string, state = 'firing') =>
      until(async () =>
        (await admin.get(`/v1/alerts?state=${state}&limit=1000`)).items.find(
          (alert) => alert.channel === channel && alert.kind === kind,
        ),
      ),

    async platform(id: string, fixture: Fixture, more?: object) {
      const platform = await fixture.start();
      own(platform.simulator);
      // WeChat's jobs end at once.
      Object.assign((platform.simulator as any).switches, { jobMs: 0 });
      return { ...platform, settings: await save(id, fixture.kind, platform.config, more) };
    },

    async wechat(id: string, switches: WechatOptions = {}, { config = {}, ...more }: any = {}) {
      const wechat = own(await startWechatSimulator({ jobMs: 0, ...switches }));
      const { callbackToken: callback_token, encodingAesKey: encoding_aes_key, callbackMode } = wechat.switches;
      const pushes = callbackMode === 'safe' ? { callback_token, encoding_aes_key } : undefined;
      await save(id, 'wechat_mp', { ...wechatConfig(wechat), ...pushes, ...config }, more);
      if (pushes) wechat.switches.callbackUrl = system.url + (await admin.get(`/v1/channels/${id}`)).callback_path;
      return { ...wechat, calls: (name: string) => wechat.requests.filter(({ endpoint }) => endpoint === name).length };
    },

    async stop() {
      await system.stop();
      await Promise.all(opened.map((server) => server.close()));
    },
  };
}
