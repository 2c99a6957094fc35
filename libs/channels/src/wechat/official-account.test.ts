import { text as readText } from 'node:stream/consumers';
import { startWechatSimulator, wechatError, type WechatOptions } from '@countersign/simulators';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import type { CallbackReading, Finding } from '../adapter.ts';
import { ALLOWED_HOSTS_VARIABLE } from '@countersign/outbound';
import { Driver, type Attempt } from '../testing/driver.ts';
import { listenOnLoopback } from '../testing/mcp-fixture.ts';
import { COVER, imageStore, png, sha256Of, wechatConfig } from '../testing/wechat-fixture.ts';
import { WechatConfig } from './config.ts';
import { wechatOfficialAccount as adapter } from './official-account.ts';

const CHART = png('chart');
const LARGE = png(new Uint8Array(1_100_000));
const post = { title: '春季新品', text: '今天上新 **三款**。' };
const failed = (code: string, mayBeLive: boolean) => ({ kind: 'failed', error: { code }, mayBeLive });
const READ_BACK = { kind: 'proven', proof: 'read_back' };

async function start(options: WechatOptions = {}, settings: object = {}) {
  const wechat = await startWechatSimulator({ jobMs: Infinity, ...options });
  onTestFinished(() => wechat.close());
  const { callbackMode } = options;
  const config = WechatConfig.parse({
    ...wechatConfig(wechat),
    cover: sha256Of(COVER),
    ...(callbackMode && { callback_token: wechat.switches.callbackToken }),
    ...(callbackMode && callbackMode !== 'plain' && { encoding_aes_key: wechat.switches.encodingAesKey }),
    ...settings,
  });
  const driver = new Driver(adapter, config, imageStore(COVER, CHART, LARGE));
  const readings: CallbackReading[] = [];
  if (callbackMode) {
    const receiver = await listenOnLoopback(async (request, response) => {
      const query = Object.fromEntries(new URL(request.url!, 'http://receiver.test').searchParams);
      const reading = adapter.readCallback!({ method: request.method!, query, body: await readText(request) }, config);
      readings.push(reading);
      response.writeHead(reading.answer.status).end(reading.answer.body);
    });
    onTestFinished(() => receiver.close());
    wechat.switches.callbackUrl = receiver.url;
  }

  /** Ends WeChat's jobs, and confirms with the callbacks about this attempt. */
  async function finish(attempt: Attempt, platformId?: string): Promise<Finding> {
    wechat.settle();
    await Promise.all(wechat.callbacks.map(({ delivered }) => delivered));
    const id = driver.adapter.platformIdOf!(attempt);
    const callbacks = readings.flatMap((one) =>
      one.kind === 'event' && one.event.platformId === id ? [one.event.payload] : [],
    );
    return driver.confirm({ ...attempt, callbacks, platformId });
  }
  const calls = (name: string) => wechat.requests.filter(({ endpoint }) => endpoint === name).length;
  return { wechat, driver, config, readings, finish, calls };
}

describe('publishing', () => {
  it.each<WechatOptions>([
    {},
    { idsAsStrings: true, rewritesImageSource: false, outsideLinks: 'reject', unicodeEscapes: 'reject' },
  ])('proves an article by reading it back, under %j', async (options) => {
    const { wechat, driver, finish } = await start(options);
    const text =
      '# 标题\n\n见[官网](https://example.com/a?b=1&c=2) <script>x</script> 😀\n\n| a | b |\n|--|--:|\n| 1 | 2 |\n\n```\nC:\\users\\u4e2d\n```';
    const attempt = await driver.post({ title: 'A & B <新品>', text, article: { author: '编辑部', digest: '摘要' } });
    expect(await driver.confirm(attempt)).toEqual({ kind: 'pending' });
    expect(await finish(attempt)).toMatchObject({
      ...READ_BACK,
      url: wechat.posts[0]!.url,
      platformId: wechat.posts[0]!.id,
    });
    for (const piece of ['[1] https://example.com/a?b=1&c=2', '<script>x</script> 😀', 'C:\\users\\u4e2d']) {
      expect(wechat.posts[0]!.text).toContain(piece);
    }
    expect(wechat.publishJobs[0]!.articles[0]).toMatchObject({
      title: 'A & B <新品>',
      author: '编辑部',
      digest: '摘要',
    });
  });

  it.each([
    [2, 'content_rejected'],
    [3, 'publish_failed'],
    [4, 'content_rejected'],
  ] as const)('fails an accepted submit whose job ends with status %i', async (publishOutcome, code) => {
    const { driver, finish } = await start({ publishOutcome });
    const attempt = await driver.post(post);
    expect(attempt.outcome.kind).toBe('answered');
    expect(await finish(attempt)).toMatchObject(failed(code, false));
  });

  it.each<WechatOptions>([{}, { callbackMode: 'safe' }])(
    'sees that a proven article was taken down, under %j',
    async (options) => {
      const { wechat, driver, finish } = await start(options);
      const attempt = await driver.post(post);
      expect(await finish(attempt)).toMatchObject(READ_BACK);
      const { id } = wechat.posts[0]!;
      wechat.takeDown(id, 6);
      expect(await finish(attempt, id)).toMatchObject(failed('post_taken_down', true));
    },
  );

  it('spends one poll a look on a slow job, never submits again, and outlasts the quota', async () => {
    const { wechat, driver, config, finish, calls } = await start({ dailyQuotas: { 'freepublish/get': 3 } });
    expect(adapter.limits(config).confirmRates).toEqual([{ count: 90, perMs: 86_400_000 }]);
    const attempt = await driver.post(post);
    for (let look = 1; look <= 3; look++) {
      expect(await driver.confirm(attempt)).toEqual({ kind: 'pending' });
      expect(calls('freepublish/get')).toBe(look);
    }
    expect(await driver.confirm(attempt)).toMatchObject({ kind: 'pending', error: { class: 'quota' } });
    expect(await finish(attempt)).toMatchObject(READ_BACK);
    expect(wechat.publishJobs).toHaveLength(1);
  });

  it('gives no proof for an article that shows another text', async () => {
    const { wechat, driver, finish } = await start();
    const attempt = await driver.post(post);
    wechat.publishJobs[0]!.articles[0]!.content = '<p>别的</p>';
    expect(await finish(attempt)).toMatchObject(failed('content_mismatch', true));
  });

  it('shares one token, and replaces it when WeChat refuses it', async () => {
    const { wechat, driver, finish, calls } = await start();
    const attempt = await driver.post(post);
    expect(calls('stable_token')).toBe(1);
    wechat.clock.advance(3 * 3_600_000);
    expect(await finish(attempt)).toMatchObject(READ_BACK);
    expect(calls('stable_token')).toBe(2);
  });

  it('takes "busy" for an unknown outcome', async () => {
    const { wechat, driver, finish } = await start();
    wechat.faults.afterEffect('send', wechatError(-1));
    const attempt = await driver.post(post);
    expect(attempt.outcome.kind).toBe('unknown');
    expect(await finish(attempt)).toMatchObject(READ_BACK);
  });
});

describe('after a lost reply', () => {
  it.each(['newest', 'oldest'] as const)('finds the article among many, listed %s first', async (listOrder) => {
    const { wechat, driver, finish } = await start({ listOrder, jobMs: 0 });
    for (let day = 0; day < 22; day++) {
      await driver.post(post);
      wechat.clock.advance(5000);
    }
    wechat.faults.afterEffect('send', 'cut');
    const finding = await finish(await driver.post(post));
    expect(finding).toMatchObject({ ...READ_BACK, platformId: wechat.posts[22]!.id });
  });

  it.each(['on_submit', 'on_success'] as const)(
    'finds it without its mark when the draft goes %s',
    async (draftRemoved) => {
      const { wechat, driver, finish } = await start({ draftRemoved, listDelayMs: 60_000 });
      wechat.faults.afterEffect('send', 'cut');
      const attempt = await driver.post(post);
      const article = wechat.publishJobs[0]!.articles[0]!;
      article.content = article.content.replace(/ data-ref="\w+"/, '');
      expect(await finish(attempt)).toEqual({ kind: 'pending' });
      wechat.clock.advance(60_000);
      expect(await finish(attempt)).toMatchObject(READ_BACK);
    },
  );
});

describe('the check', () => {
  it('refuses an account that may not publish, and suggests draft mode', async () => {
    const { driver } = await start({ account: 'unverified' });
    const error = { code: 'permission_missing', whatToDo: expect.stringContaining('"draft"') };
    expect(await driver.check()).toMatchObject({ ok: false, error });
  });

  it('names the address that left the allow-list, though a token is remembered', async () => {
    const { wechat, driver } = await start();
    expect(await driver.check()).toEqual({ ok: true, unchecked: [] });
    wechat.switches.ipAllowed = false;
    const error = { code: 'ip_not_allowed', message: expect.stringMatching(/\d+\.\d+\.\d+\.\d+/) };
    expect(await driver.check()).toMatchObject({ ok: false, error });
  });

  it('refuses a default cover that was never uploaded', async () => {
    const { driver } = await start({}, { cover: '0'.repeat(64) });
    expect(await driver.check()).toMatchObject({ ok: false, error: { code: 'image_missing' } });
  });
});

it('saves a draft in draft mode, and leaves the proof to a person', async () => {
  const { wechat, driver, finish } = await start({ account: 'unverified' }, { mode: 'draft' });
  expect(await driver.check()).toMatchObject({ ok: true });
  expect(await finish(await driver.post(post))).toMatchObject(failed('awaiting_attestation', true));
  expect([wechat.drafts.size, wechat.posts.length]).toEqual([1, 0]);
});

describe('images', () => {
  async function imageHost(isAllowed: boolean) {
    const paths: string[] = [];
    const host = await listenOnLoopback((request, response) => {
      paths.push(request.url!);
      response.end(request.url === '/page' ? '<html>' : png('photo'));
    });
    vi.stubEnv(ALLOWED_HOSTS_VARIABLE, isAllowed ? new URL(host.url).host : '');
    onTestFinished(async () => {
      vi.unstubAllEnvs();
      await host.close();
    });
    return { ...host, paths };
  }

  it('uploads each image once, and counts them on read-back', async () => {
    const [{ wechat, driver, finish }, { url }] = await Promise.all([start(), imageHost(true)]);
    const text = `![](${url}/a.png) ![图](image:${sha256Of(CHART)}) ![](image:${sha256Of(LARGE)}) ![](${url}/a.png)`;
    expect(await finish(await driver.post({ ...post, text }))).toMatchObject(READ_BACK);
    expect(wechat.posts[0]!.images).toHaveLength(4);

    const second = await driver.post({ ...post, text });
    expect(wechat.images).toHaveLength(4);
    const article = wechat.publishJobs[1]!.articles[0]!;
    article.content = article.content.replace(/<img[^>]*>/, '');
    const error = { code: 'content_mismatch', message: expect.stringContaining('3 images where we sent 4') };
    expect(await finish(second)).toMatchObject({ kind: 'failed', error });
  });

  it('neither fetches from a private address nor drafts without the image', async () => {
    const [{ wechat, driver }, { url, paths }] = await Promise.all([start(), imageHost(false)]);
    await expect(driver.parts({ ...post, text: `![](${url}/a.png)` })).rejects.toThrow(
      /Image 1 .* not a public address/,
    );
    expect([paths, wechat.drafts.size]).toEqual([[], 0]);
  });

  it('refuses an address that serves no image', async () => {
    const [{ driver }, { url }] = await Promise.all([start(), imageHost(true)]);
    await expect(driver.parts({ ...post, text: `![](${url}/page)` })).rejects.toThrow(/not in a format/);
  });

  it('uploads a cover again that was deleted from the library', async () => {
    const { wechat, driver, finish } = await start();
    await driver.post(post);
    wechat.images.length = 0;
    expect(await finish(await driver.post(post))).toMatchObject(READ_BACK);
  });
});

describe('mass sends', () => {
  const MASS = { mode: 'mass_send' };

  it.each(['plain', 'compatible', 'safe'] as const)(
    'are proven by the count in a %s callback',
    async (callbackMode) => {
      const { wechat, driver, finish } = await start({ callbackMode }, { ...MASS, tag_id: 2 });
      const finding = await finish(await driver.post(post));
      expect(finding).toMatchObject({ kind: 'proven', proof: 'acknowledged', url: wechat.posts[0]!.url });
      expect(wechat.posts).toMatchObject([{ recipients: ['tag:2'] }]);
    },
  );

  it.each(['SEND_SUCCESS', 'DELETE'] as const)(
    'fail when they reach nobody and the poll says %s',
    async (emptyMassStatus) => {
      const { driver, finish } = await start({ callbackMode: 'safe', followers: 0, emptyMassStatus }, MASS);
      const attempt = await driver.post(post);
      expect(await finish(attempt)).toMatchObject({ kind: 'failed', error: { code: 'nobody_reached' } });
      expect((await driver.confirm(attempt)).kind).not.toBe('proven');
    },
  );

  it('count as a bare OK without callbacks', async () => {
    const { config } = await start({}, MASS);
    expect(adapter.limits(config).bestProof).toBe('bare_ok');
  });

  it('say why the review refused them', async () => {
    const { driver, finish } = await start({ callbackMode: 'safe', massOutcome: 'err(20013)' }, MASS);
    const error = { message: expect.stringContaining('copyright') };
    expect(await finish(await driver.post(post))).toMatchObject({ kind: 'failed', error, mayBeLive: false });
  });

  it.each([true, false])(
    'that wait for the admin are never called refused (reply has an id: %s)',
    async (awaitingReplyHasId) => {
      const { wechat, driver, finish } = await start(
        { callbackMode: 'safe', massProtection: true, awaitingReplyHasId },
        MASS,
      );
      const attempt = await driver.post(post);
      expect(attempt.outcome.kind).toBe(awaitingReplyHasId ? 'answered' : 'unknown');
      wechat.approveMassSends();
      expect(await finish(attempt)).toMatchObject(
        awaitingReplyHasId
          ? { kind: 'proven' }
          : { kind: 'failed', mayBeLive: true, error: { code: 'awaiting_admin' } },
      );
    },
  );

  it('are refused when the day’s one is spent', async () => {
    const { driver } = await start({}, MASS);
    await driver.post(post);
    expect((await driver.post(post)).outcome).toMatchObject({ kind: 'refused', error: { class: 'quota' } });
  });
});

describe('callbacks', () => {
  it('answer the console’s test, spare a poll when signed, and keep their id', async () => {
    const { wechat, driver, finish, calls, readings } = await start({ callbackMode: 'safe' });
    expect(await wechat.verifyCallbackUrl()).toBe(true);
    expect(await finish(await driver.post(post))).toMatchObject(READ_BACK);
    expect(calls('freepublish/get')).toBe(0);
    await wechat.pushEvent(wechat.callbacks[0]!.event);
    await wechat.pushEvent({ Event: 'subscribe' });
    expect(readings.map(({ kind }) => kind)).toEqual(['handshake', 'event', 'event', 'ignored']);
    expect(readings[2]).toEqual(readings[1]);
  });

  it('in plain mode decide nothing that the API does not confirm', async () => {
    const { wechat, driver, finish } = await start({ callbackMode: 'plain' });
    const attempt = await driver.post(post);
    expect(await finish(attempt)).toMatchObject(READ_BACK);
    const PublishEventInfo = { publish_id: wechat.publishJobs[0]!.id, publish_status: 3 };
    await wechat.pushEvent({ Event: 'PUBLISHJOBFINISH', PublishEventInfo });
    expect(await finish(attempt)).toMatchObject(READ_BACK);
  });

  it.each<WechatOptions>([
    { callbackToken: 'other' },
    { encodingAesKey: 'B'.repeat(43) },
    { appId: 'wxother' },
    { callbackMode: 'plain' },
  ])('are refused when sent with %j', async (change) => {
    const { wechat } = await start({ callbackMode: 'safe' });
    Object.assign(wechat.switches, change);
    expect(await wechat.pushEvent({ Event: 'subscribe' })).toMatchObject({ status: 403 });
  });
});

describe('rendering', () => {
  const config = { app_id: 'wx1', secret: 'secret', cover: sha256Of(COVER) };

  it.each([
    ['no cover', post, { ...config, cover: undefined }, 'cover_missing'],
    ['a title of 65 characters', { ...post, title: '题'.repeat(65) }, config, 'content_too_long'],
    ['a text of 20,000 characters', { ...post, text: '字'.repeat(20_000) }, config, 'content_too_long'],
    ['a text of megabytes', { ...post, text: '*a '.repeat(2_000_000) }, config, 'content_too_long'],
    ['deep nesting', { ...post, text: `${'> '.repeat(500)}x` }, config, 'content_rejected'],
    ['no text', { ...post, text: ' \n' }, config, 'content_rejected'],
  ])('refuses %s', (_name, bad, settings, code) => {
    expect(adapter.render(bad, settings)).toMatchObject({ ok: false, error: { code } });
  });

  it('drops the styles of a long article rather than refuse it', () => {
    const rendered = adapter.render({ ...post, text: '十个字的一段正文内容\n\n'.repeat(1000) }, config);
    expect(rendered).toMatchObject({ ok: true, payload: [{ html: expect.not.stringContaining('style=') }] });
  });
});
