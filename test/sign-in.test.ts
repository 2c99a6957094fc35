import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { httpApi } from './support/http.ts';
import { startSystem, until, type System } from './support/index.ts';

const OWN_PAGE = { 'x-requested-with': 'countersign' };
let system: System;

beforeAll(async () => {
  system = await startSystem();
});
afterAll(() => system?.stop());

const signIn = (credential: object, headers = {}) =>
  httpApi(system.url).send('POST', '/session', credential, { ...OWN_PAGE, ...headers });

async function codeFor(actor: string, more = {}) {
  return new URL((await system.admin.ok('POST', '/v1/sign-in-links', { actor, ...more })).url).hash.slice(1);
}

/** The API as a browser that holds the session's cookie. */
async function browser(credential: object) {
  const cookie = (await signIn(credential)).headers.get('set-cookie')!.split(';')[0]!;
  return (method: string, path: string, body?: unknown, headers: object = OWN_PAGE) =>
    httpApi(system.url).send(method, path, body, { cookie, ...headers });
}

describe.concurrent("the console's sign-in", () => {
  it('takes a link once, even from many at once, and sets a cookie that scripts cannot read', async () => {
    await system.actor('once');
    const code = await codeFor('once');
    const answers = await Promise.all([1, 2, 3, 4].map(() => signIn({ code })));
    expect(answers.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 401, 401, 401]);
    expect(answers.find(({ status }) => status === 200)!.headers.get('set-cookie')).toMatch(
      /HttpOnly; SameSite=Strict$/,
    );
    const behindTls = await signIn({ code: await codeFor('once') }, { 'x-forwarded-proto': 'https' });
    expect(behindTls.headers.get('set-cookie')).toMatch(/^__Host-.*Secure/);
  });

  it('refuses an expired link, a link as a cookie, and links for or by the wrong actor', async () => {
    const [plain, agent] = [await system.actor('plain'), await system.actor('agent', { kind: 'agent' })];
    const code = await codeFor('plain');
    const cookie = `countersign${new URL(system.url).port}=${code}`;
    expect((await httpApi(system.url).send('GET', '/v1/me', undefined, { cookie })).body.code).toBe('session_ended');
    await system.sql(`update gateway.sign_in set expires_at = now() where actor = 'plain'`);
    expect((await signIn({ code })).body.code).toBe('link_ended');
    expect((await plain.send('POST', '/v1/sign-in-links', { actor: 'admin' })).status).toBe(403);
    expect((await system.admin.send('POST', '/v1/sign-in-links', { actor: 'agent' })).body.code).toBe('not_a_person');
    expect((await signIn({ token: agent.token })).body.code).toBe('not_a_person');
  });

  it("honours the cookie only on the console's own requests", async () => {
    await system.actor('victim');
    const send = await browser({ code: await codeFor('victim') });
    const ticket = { task_code: 'FORGED', title: 'Forged', executor: 'admin' };
    for (const headers of [{ 'content-type': 'text/plain' }, { ...OWN_PAGE, 'sec-fetch-site': 'same-site' }]) {
      for (const path of ['/v1/tasks', '/v1/evidence', '/v1/imports/tasks', '/session']) {
        expect((await send('POST', path, ticket, headers)).body.code, path).toBe('foreign_origin');
      }
    }
    expect((await send('GET', '/v1/me', undefined, { 'sec-fetch-site': 'cross-site' })).status).toBe(403);
    expect((await send('OPTIONS', '/v1/tasks')).headers.get('access-control-allow-origin')).toBeNull();
    expect((await send('POST', '/v1/tasks', ticket)).status).toBe(201);
  });

  it('ends a session for good on signing out, on being disabled, and on an admin’s word', async () => {
    await system.actor('leaver');
    const disableAndEnable = async () => {
      await system.admin.ok('POST', '/v1/actors/leaver/disable');
      await system.admin.ok('POST', '/v1/actors/leaver/enable');
    };
    for (const end of [
      (send) => send('DELETE', '/session'),
      disableAndEnable,
      () => system.admin.ok('DELETE', '/v1/actors/leaver/sessions'),
    ]) {
      const send = await browser({ code: await codeFor('leaver') });
      expect((await send('GET', '/session')).body.caller.id).toBe('leaver');
      await end(send);
      expect((await send('GET', '/v1/me')).status).toBe(401);
      expect((await send('GET', '/session')).body.caller).toBeNull();
    }
  });

  it("keeps a token's limits, and ends with the token", async () => {
    await system.actor('reader');
    const { id, token } = await system.admin.ok('POST', '/v1/actors/reader/tokens', { scopes: ['read'] });
    const send = await browser({ token });
    expect((await send('GET', '/v1/tasks')).status).toBe(200);
    expect((await send('POST', '/v1/tasks', { task_code: 'R', title: 'R', executor: 'admin' })).status).toBe(403);
    await system.admin.ok('DELETE', `/v1/tokens/${id}`);
    expect(await until(async () => (await send('GET', '/v1/tasks')).body.code)).toBe('token_revoked');
  });
});

it('serves the page under a strict policy, and leaves unknown API routes as they were', async () => {
  const get = (path: string, accept = 'text/html') => httpApi(system.url).send('GET', path, undefined, { accept });
  const page = await get('/tickets/OPS-1');
  expect(page.headers.get('content-security-policy')).toMatch(
    /^default-src 'none'(?!.*unsafe).*frame-ancestors 'none'/,
  );
  const script = await get(/src="(\/assets\/[^"]+)"/.exec(page.body)![1]!, '*/*');
  expect([script.status, script.headers.get('content-encoding')]).toEqual([200, 'gzip']);
  expect((await get('/', '*/*')).body).toBe(page.body);
  for (const missing of [get('/v1/nothing'), get('/nothing', '*/*'), get('/assets/nothing.js')]) {
    expect((await missing).body.code).toBe('route_not_found');
  }
});

it('reads an uploaded document for an operator alone, and says why a file cannot be read', async () => {
  const path = '/v1/knowledge/shop/files?name=';
  const gbk = Uint8Array.from([0xc3, 0xf7, 0xc7, 0xb0, 0xc1, 0xfa, 0xbe, 0xae]);
  expect((await system.admin.send('POST', `${path}tea.TXT`, gbk)).status).toBe(201);
  expect((await system.admin.get('/v1/knowledge/shop/documents/tea.TXT')).text).toBe('明前龙井');
  expect((await system.admin.send('POST', `${path}a.pdf`, gbk)).body.detail).toContain('not a PDF');
  expect((await system.admin.send('POST', `${path}a.doc`, gbk)).body.detail).toContain('Save it as .docx');
  expect((await (await system.actor('visitor')).send('POST', `${path}a.txt`, gbk)).status).toBe(403);
});

it('reads only a few uploaded documents at once, and takes the others when they are sent again', async () => {
  const upload = (index: number) =>
    system.admin.send('POST', `/v1/knowledge/rush/files?name=${index}.txt`, Buffer.from(`Note ${index}`));
  // No upload can end while the lock is held, so those that are taken stay in hand.
  const blocker = await system.superuser.connect();
  await blocker.query('begin; lock table generator.knowledge_document in share mode');
  let answered = 0;
  const uploads = Array.from({ length: 40 }, (_, index) => upload(index).finally(() => answered++));
  await until(() => answered >= 37).finally(() => blocker.release(true));
  const statuses = (await Promise.all(uploads)).map(({ status }) => status);
  expect(statuses.toSorted((a, b) => a - b)).toEqual([...Array(3).fill(201), ...Array(37).fill(429)]);
  expect((await upload(statuses.indexOf(429))).status).toBe(201);
});
