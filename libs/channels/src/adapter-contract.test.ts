import { describe, expect, it, onTestFinished } from 'vitest';
import { CHANNEL_KINDS } from '@countersign/contracts';
import type { Finding, SentPart } from './adapter.ts';
import { ADAPTERS } from './adapters.ts';
import { Driver } from './testing/driver.ts';
import { FIXTURES } from './testing/fixtures.ts';

it('has a fixture for every kind', () => {
  expect(new Set(FIXTURES.map(({ kind }) => kind))).toEqual(new Set(CHANNEL_KINDS));
});

const explained = {
  code: expect.stringMatching(/^[a-z]+(_[a-z]+)*$/),
  message: expect.stringMatching(/\w/),
  whatToDo: expect.stringMatching(/\w/),
};

describe.each(FIXTURES)('$name', (fixture) => {
  const adapter = ADAPTERS[fixture.kind]!;

  async function start() {
    const platform = await fixture.start();
    const { simulator, article, image } = platform;
    onTestFinished(() => simulator.close());
    const driver = new Driver(adapter, platform.config, image);
    const post = { title: 'Morning report', text: 'All **42** checks passed. 一切正常。', article };
    const confirm = (attempt: SentPart<unknown>): Promise<Finding> => {
      platform.settle?.();
      return driver.confirm(attempt);
    };
    return { ...platform, driver, wrongDriver: new Driver(adapter, platform.wrongConfig, image), post, confirm };
  }

  it('refuses a config field that it does not know', async () => {
    const { config } = await start();
    expect(adapter.config.safeParse({ ...config, surprise: 1 }).success).toBe(false);
  });

  it('passes the check of a good config without posting', async () => {
    const { driver, simulator } = await start();
    expect(await driver.check()).toMatchObject({ ok: true });
    expect(simulator.posts).toEqual([]);
  });

  it('fails the check of a wrong config, and says what to fix', async () => {
    const { wrongDriver } = await start();
    expect(await wrongDriver.check()).toMatchObject({ ok: false, error: { class: 'config', ...explained } });
  });

  it('fails the check when the platform is down', async () => {
    const { driver, simulator } = await start();
    await simulator.close();
    expect(await driver.check()).toMatchObject({ ok: false, error: explained });
  });

  it('posts once and gives the proof that it states', async () => {
    const { driver, simulator, post, confirm } = await start();
    const attempt = await driver.post(post);
    expect(attempt.outcome.kind).toBe('answered');
    expect(await confirm(attempt)).toMatchObject({ kind: 'proven', proof: fixture.proof });
    expect(adapter.limits(driver.context.config).bestProof).toBe(fixture.proof);
    expect(simulator.posts).toHaveLength(1);
    expect(simulator.posts[0]!.text).toContain('一切正常');
  });

  it.each([
    ['a cut connection', 'cut' as const],
    ['HTTP 500', { status: 500, body: 'Internal Server Error' }],
    ['a redirect', { status: 303, body: 'See Other' }],
  ])('calls a stored post that ends in %s unknown, and posts no second one', async (_name, ending) => {
    const { driver, simulator, post, confirm } = await start();
    simulator.faults.afterEffect('send', ending);
    const attempt = await driver.post(post);
    expect(attempt.outcome).toMatchObject({ kind: 'unknown', error: explained });
    const finding = await confirm(attempt);
    if (fixture.findsLostPost) expect(finding).toMatchObject({ kind: 'proven', proof: 'read_back' });
    else expect(finding.kind === 'pending' || (finding.kind === 'failed' && finding.mayBeLive)).toBe(true);
    expect(simulator.posts).toHaveLength(1);
  });

  it('does not take an earlier post with the same text for one that was lost', async () => {
    const { driver, simulator, post, confirm } = await start();
    await confirm(await driver.post(post));
    simulator.faults.answer('send', 'cut');
    const lost = await driver.post(post);
    expect(lost.outcome.kind).toBe('unknown');
    const finding = await confirm(lost);
    expect(finding.kind === 'pending' || (finding.kind === 'failed' && finding.mayBeLive)).toBe(true);
    expect(simulator.posts).toHaveLength(1);
  });

  it.each([
    ['a Feishu error', { code: 19024, msg: 'Key Words Not Found' }],
    ['a DingTalk error', { errcode: 310000, errmsg: 'keywords not in content' }],
    ['an empty object', {}],
    ['HTML', '<html><body>Sign in to the network</body></html>'],
    ['no body', ''],
  ])('finds no proof in HTTP 200 with %s', async (_name, body) => {
    const { driver, simulator, post, confirm } = await start();
    simulator.faults.answer('send', { body });
    const attempt = await driver.post(post);
    expect((await confirm(attempt)).kind).not.toBe('proven');
    expect(simulator.posts).toEqual([]);
  });

  it.each([400, 500])('finds no proof in a reply of HTTP %i, whatever the sender made of it', async (status) => {
    const { driver, post, confirm } = await start();
    const [part] = await driver.parts(post);
    const reply = { status, body: '{"errcode":0,"code":0,"ok":true}' };
    const finding = await confirm({ ...part!, sentAt: new Date(), reply, callbacks: [] });
    expect(finding.kind).not.toBe('proven');
  });

  it('delivers a long text whole and in order, with a proof for each part', async () => {
    const { driver, simulator, post, confirm } = await start();
    const sentences = Array.from({ length: 600 }, (_, index) => `第${index}句说"完"了👨‍👩‍👧。`);
    const text = sentences.map((sentence, index) => (index % 200 === 199 ? `${sentence}\n\n` : sentence)).join('');
    for (const part of await driver.parts({ ...post, text })) {
      simulator.clock.advance(3000);
      expect(await confirm(await driver.send(part))).toMatchObject({ kind: 'proven', proof: fixture.proof });
    }
    const shown = simulator.posts.map((shownPost) => shownPost.text).join('\n');
    expect(shown.match(/第\d+句/g)).toEqual(sentences.map((_, index) => `第${index}句`));
  });

  it('lets no secret out, even when the platform echoes it', async () => {
    const { driver, wrongDriver, simulator, post, confirm, config, secrets } = await start();
    const good = await driver.post(post);
    const seen: unknown[] = [await driver.check(), await wrongDriver.check(), good, await confirm(good)];
    const own = secrets.filter((secret) => JSON.stringify(config).includes(secret));
    const echo = `bad request: ${own.join(' ')}`;
    const json = { errcode: 1, errmsg: echo, code: 1, msg: echo, ok: false, error: echo };
    for (const ending of [
      { body: json },
      { body: echo },
      { status: 403, body: echo },
      { status: 502, body: json },
      'cut' as const,
    ]) {
      const [part] = await driver.parts(post);
      simulator.faults.answer('*', ending, { times: Infinity });
      const attempt = await driver.send(part!);
      seen.push(attempt, await driver.confirm(attempt), await driver.confirm(good), await driver.check());
      simulator.faults.clear();
    }
    expect(own).not.toEqual([]);
    for (const secret of [...secrets, ...driver.remembered]) expect(JSON.stringify(seen)).not.toContain(secret);
  });

  it('lists every config field that holds a secret', async () => {
    const { config, secrets } = await start();
    const open = Object.entries(config).filter(([field]) => !adapter.secretFields.includes(field));
    for (const secret of secrets) expect(JSON.stringify(open)).not.toContain(secret);
  });
});
