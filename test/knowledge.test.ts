import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startServers, type Servers } from '@countersign/cli/stack';
import * as api from '@countersign/contracts';
import { call, startService } from '@countersign/messaging';
import { modelError, modelFaults, startModelSimulator, type ModelOptions } from '@countersign/simulators';
import { listenOnLoopback } from '../libs/channels/src/testing/mcp-fixture.ts';
import { knowledgeMigrations, serveKnowledge, type Library } from '../services/generator/src/knowledge/index.ts';
import { modelMigrations, readyLanguageModel, serveModels } from '../services/generator/src/models/index.ts';

process.env.COUNTERSIGN_LOG_LEVEL ??= 'error';

const home = mkdtempSync(join(tmpdir(), 'countersign-'));
const stops: (() => Promise<void>)[] = [];
const patiently = { timeout: 60_000 };
let servers: Servers;
let replicas: Awaited<ReturnType<typeof startReplica>>[];

/** In this process, so that a test can ask one replica in particular, and call what the writer calls. */
async function startReplica() {
  let library!: Library;
  const running = await startService(
    {
      name: 'generator',
      schema: 'generator',
      migrations: { ...modelMigrations, ...knowledgeMigrations },
      start: (started) => {
        serveModels(started);
        library = serveKnowledge(started);
      },
    },
    { databaseUrl: servers.serviceDatabaseUrl, natsUrl: servers.natsUrl },
  );
  stops.push(() => running.stop());
  return { service: running.service, library };
}

beforeAll(async () => {
  servers = await startServers({ dataDir: join(home, 'data') });
  replicas = [await startReplica(), await startReplica()];
});

afterAll(async () => {
  await Promise.all(stops.map((stop) => stop()));
  await servers?.stop();
  rmSync(home, { recursive: true });
});

const ask = (operation, input, options?): Promise<any> => call(replicas[0].service, operation, input, options);
const put = (collection, id, text, title = '') =>
  ask(api.putDocument, { params: { collection, id }, body: { title, text } });
const putMany = (collection, documents) => ask(api.putDocuments, { params: { collection }, body: { documents } });
const remove = (collection, id) => ask(api.deleteDocument, { params: { collection, id } });
const search = (collection, query) => ask(api.searchKnowledge, { params: { collection }, body: { query } });
const found = async (collection, query) => (await search(collection, query)).items.map((item) => item.document_id);
const collectionOf = (collection) => ask(api.getCollection, { params: { collection } });
// Only an admin may enter a loopback address.
const admin = { ...api.serviceCaller('gateway'), id: 'admin', kind: 'human', roles: ['admin'] };
const saveModel = (id, body) => ask(api.putModel, { params: { id }, body }, { caller: admin });
const useModel = (collection, embedding_model) =>
  ask(api.putCollection, { params: { collection }, body: { embedding_model } });
const refusal = (status, code, words = '') => ({ status, code, message: expect.stringContaining(words) });

async function simulate(options?: ModelOptions) {
  const simulator = await startModelSimulator({ script: () => 'OK', ...options });
  stops.push(() => simulator.close());
  return simulator;
}

describe.concurrent('keyword search', () => {
  it('ranks Chinese and English, whatever the case, width or inflection', async () => {
    await putMany('mixed', [
      { id: '制度/退款.md', title: '退款政策', text: '购买后七天内可以申请退款，款项原路退回。' },
      { id: 'leave', title: '请假制度', text: '年假需要提前三天申请。猫可以带进办公室。' },
      { id: 'ship', title: 'Shipping', text: 'Orders are shipped from the café within two days. We use GPT-4.' },
    ]);
    expect((await found('mixed', '怎么申请退款？'))[0]).toBe('制度/退款.md');
    expect(await found('mixed', '猫')).toEqual(['leave']);
    for (const query of ['When does my ORDER ship?', 'cafe', 'ｇｐｔ４'])
      expect(await found('mixed', query)).toEqual(['ship']);
    expect(await search('mixed', 'zebra ?!')).toEqual({ items: [], next_cursor: null, mode: 'keyword' });
  });

  it('puts the document that a query names above one that only mentions it', async () => {
    await putMany('titles', [
      { id: 'other', title: '换乘通道', text: '通道在青山站旁边。青山站连接两条线路，青山站很大。' },
      { id: 'named', title: '青山站', text: '本站位于城北，线路有一号线和二号线。' },
      { id: 'filler', title: '天气', text: '今天晴。' },
    ]);
    expect((await found('titles', '青山站的线路'))[0]).toBe('named');
  });

  it('shows each write on every replica as soon as it returns', async () => {
    const seen = (query) =>
      Promise.all(
        replicas.map(async ({ library }) => (await library.search('live', { query, limit: 5 })).items.length),
      );
    expect(await put('live', 'a', 'alpha')).toMatchObject({ created: true, outcome: 'created' });
    expect(await seen('alpha')).toEqual([1, 1]);
    expect(await put('live', 'a', 'alpha')).toMatchObject({ created: false, outcome: 'unchanged' });
    expect(await put('live', 'a', 'beta')).toMatchObject({ created: false, outcome: 'replaced' });
    expect([await seen('alpha'), await seen('beta')]).toEqual([
      [0, 0],
      [1, 1],
    ]);
    await remove('live', 'a');
    expect(await seen('beta')).toEqual([0, 0]);
    await ask(api.deleteCollection, { params: { collection: 'live' } });
    await expect(seen('beta')).rejects.toMatchObject(refusal(404, 'collection_not_found'));
    await put('live', 'b', 'gamma');
    expect(await seen('gamma')).toEqual([1, 1]);
  });

  it('scores as a fresh collection would, after any history of writes', async () => {
    const text = fc
      .array(fc.constantFrom('红茶', '绿茶', 'tea', 'milk', '奶', 'sugar'), { minLength: 1 })
      .map((words) => words.join(' '));
    const steps = fc.array(fc.tuple(fc.constantFrom(...'abcdefghij'.split('')), fc.option(text, { freq: 3 })), {
      minLength: 40,
      maxLength: 60,
    });
    const scores = async (collection) =>
      Object.fromEntries(
        (await search(collection, '红茶 milk 奶')).items.map((item) => [item.document_id, item.score]),
      );
    for (const [run, history] of fc.sample(steps, { seed: 5, numRuns: 3 }).entries()) {
      const kept = new Map([['first', '红茶']]);
      await put(`history${run}`, 'first', '红茶');
      for (const [id, content] of history) {
        if (content !== null) await put(`history${run}`, id, content).then(() => kept.set(id, content));
        else if (kept.delete(id)) await remove(`history${run}`, id);
        await scores(`history${run}`);
      }
      await putMany(
        `fresh${run}`,
        Array.from(kept, ([id, content]) => ({ id, text: content })),
      );
      expect(await scores(`history${run}`)).toEqual(await scores(`fresh${run}`));
      expect(await collectionOf(`history${run}`)).toMatchObject({ documents: kept.size, passages: kept.size });
    }
  });

  it('loses none of many writes at once, and pages through them', async () => {
    const answers = await Promise.all(
      Array.from({ length: 300 }, (_, n) => put('crowd', `n${n % 150}`, `item ${n % 150}`)),
    );
    expect(answers.filter(({ created }) => created)).toHaveLength(150);
    for (const n of [0, 77, 149]) expect(await found('crowd', String(n))).toEqual([`n${n}`]);
    const list = (cursor?) =>
      ask(api.listDocuments, { params: { collection: 'crowd' }, query: { limit: 100, cursor } });
    const first = await list();
    const second = await list(first.next_cursor);
    expect(new Set([...first.items, ...second.items].map(({ id }) => id)).size).toBe(150);
    expect(second.next_cursor).toBeNull();
  });

  it('finds the right section of a document that spans segments, and forgets it when replaced', async () => {
    const text = Array.from({ length: 5000 }, (_, n) => `## Part ${n}\n${'filler '.repeat(30)}`).join('\n');
    expect(await put('long', 'book', `# Book\n${text}`)).toMatchObject({ passages: 5000 });
    for (const n of [7, 4095, 4096, 4999]) {
      expect((await search('long', String(n))).items).toMatchObject([{ section: `Book > Part ${n}` }]);
    }
    await put('long', 'book', 'short');
    expect([await found('long', 'filler'), await found('long', 'short')]).toEqual([[], ['book']]);
  });

  it('keeps the passages that a writer was given, after their collection is gone', async () => {
    await put('cited', 'price', '会员价是每月十元。', '价格');
    const [{ score: _score, ...source }] = (
      await replicas[1].library.findSources('cited', { query: '会员价', limit: 3 })
    ).passages;
    await ask(api.deleteCollection, { params: { collection: 'cited' } });
    expect(source).toMatchObject({ collection: 'cited', document_id: 'price', text: '会员价是每月十元。' });
    expect(await ask(api.getSourcePassage, { params: { id: source.id } })).toEqual(source);
  });

  it('refuses what it cannot keep, and writers without the role', async () => {
    await expect(put('bad', 'a', ' \n')).rejects.toMatchObject(refusal(400, 'invalid_request', 'blank'));
    await expect(put('bad', 'a', 'x'.repeat(2_000_001))).rejects.toMatchObject(
      refusal(400, 'invalid_request', '2000000'),
    );
    const caller = { ...api.serviceCaller('gateway'), id: 'bot', kind: 'agent' };
    const write = ask(api.putDocument, { params: { collection: 'bad', id: 'a' }, body: { text: 'x' } }, { caller });
    await expect(write).rejects.toMatchObject(refusal(403, 'role_required'));
    await expect(collectionOf('bad')).rejects.toMatchObject(refusal(404, 'collection_not_found'));
  });
});

describe.concurrent('models', () => {
  it('checks a model live, seals its key, and counts its versions', async () => {
    const { url, requests } = await simulate({ apiKey: 'sk-very-secret' });
    const settings = { base_url: `${url}/chat/completions`, model: 'one', api_key: 'sk-very-secret' };
    expect(await saveModel('writer', settings)).toMatchObject({
      created: true,
      version: 1,
      base_url: url,
      api_key: '[secret]',
    });
    expect(await saveModel('writer', settings)).toMatchObject({ created: false, version: 1 });
    expect(await saveModel('writer', { ...settings, model: 'two', api_key: '[secret]' })).toMatchObject({ version: 2 });
    const { rows } = await sql`select * from model`.execute(replicas[0].service.sql);
    expect(JSON.stringify([rows, await ask(api.listModels, { query: {} })])).not.toContain('very-secret');

    const ready = await readyLanguageModel(replicas[1].service, 'writer');
    expect(ready).toMatchObject({ version: 2, name: 'two' });
    const reply = await (ready.model as any).doGenerate({
      prompt: [{ role: 'user', content: [{ type: 'text', text: 'Hi' }] }],
    });
    expect([reply.content, requests.at(-1)?.json?.model]).toEqual([[{ type: 'text', text: 'OK' }], 'two']);

    await saveModel('writer', { ...settings, limit_field: 'max_completion_tokens' });
    expect([requests.at(-1)?.json?.max_tokens, requests.at(-1)?.json?.max_completion_tokens]).toEqual([undefined, 16]);

    const elsewhere = await simulate();
    const moved = saveModel('writer', { ...settings, base_url: elsewhere.url, api_key: '[secret]' });
    await expect(moved).rejects.toMatchObject(refusal(400, 'model_invalid', 'Send api_key itself'));
    expect(elsewhere.requests).toEqual([]);

    await ask(api.deleteModel, { params: { id: 'writer' } });
    await expect(readyLanguageModel(replicas[1].service, 'writer')).rejects.toMatchObject(
      refusal(400, 'model_not_configured'),
    );
  });

  it('shows no token that is in the path of a base_url', async () => {
    const { url } = await simulate();
    const proxy = await listenOnLoopback(async (request, response) => {
      const [, token, ...path] = request.url!.split('/');
      if (token !== 'Tok3n-1') return response.writeHead(404).end(JSON.stringify({ error: { message: request.url } }));
      const answer = await fetch(`${url}/${path.join('/')}`, { method: 'POST', body: await buffer(request) });
      return response.end(await answer.text());
    });
    const save = (base_url: string) => saveModel('proxied', { base_url, model: 'm' });
    const { base_url } = await save(`${proxy.url}/Tok3n-1`);
    expect(base_url).toBe(`${proxy.url}/[secret]`);
    expect(await save(base_url)).toMatchObject({ version: 1 });
    const operator = { caller: { ...admin, roles: ['operator'] } };
    await saveModel('plain', { base_url: (await simulate()).url, model: 'm' });
    expect((await ask(api.getModel, { params: { id: 'plain' } }, operator)).base_url).toMatch(/:\d+\/\[secret]$/);
    expect(await save(`${proxy.url}/Tok3n-2`).catch(String)).toMatch(/^(?!.*Tok3n).* answered 404/);
    await proxy.close();
  });

  it.for([
    [modelError(401, 'invalid_api_key', 'Bad key sk-wrong.'), '(Bad key [secret].). Check api_key.'],
    [modelError(404, 'model_not_found', 'No such model.'), 'Check model, and base_url'],
    [modelFaults.rateLimited(1), 'quota'],
    [modelFaults.malformedJson, 'OpenAI-compatible'],
    [{ body: '<html>Welcome</html>' }, 'OpenAI-compatible'],
    [{ body: { choices: [], data: [] } }, 'Check'],
    ['cut', 'Could not reach'],
  ] as const)('saves nothing when the endpoint fails, and says what to fix: %#', async ([ending, advice]) => {
    const { url, faults } = await simulate();
    faults.answer('*', ending, { times: Infinity });
    for (const use of ['chat', 'embedding']) {
      const saving = saveModel('broken', { base_url: url, model: 'm', api_key: 'sk-wrong', use });
      await expect(saving).rejects.toMatchObject(refusal(400, 'model_invalid', advice));
    }
    await expect(ask(api.getModel, { params: { id: 'broken' } })).rejects.toMatchObject(
      refusal(404, 'model_not_found'),
    );
  });
});

describe.concurrent('hybrid search', () => {
  const meanings = [/refund|退款/, /holiday|年假/, /filler/];
  const embed = (text) => meanings.map((meaning) => Number(meaning.test(text)));

  async function embedder(id) {
    const simulator = await simulate({ embed, embeddingInputsMax: 10 });
    await saveModel(id, { base_url: simulator.url, model: 'm', use: 'embedding' });
    return simulator;
  }

  it('finds by meaning, in old documents and new', async ({ expect }) => {
    const { url } = await embedder('meaning');
    const fillers = Array.from({ length: 200 }, (_, n) => ({ id: `f${n}`, text: `filler ${n}` }));
    await putMany('hybrid', [...fillers, { id: 'old', text: '七天内可以退款。' }]);
    expect(await found('hybrid', 'refund')).toEqual([]);
    expect(await useModel('hybrid', 'meaning')).toMatchObject({ created: false, embedding_pending: 201 });
    await expect.poll(() => collectionOf('hybrid'), patiently).toMatchObject({ embedding_pending: 0 });
    expect(await search('hybrid', 'refund')).toMatchObject({ mode: 'hybrid', items: [{ document_id: 'old' }] });
    expect((await found('hybrid', 'filler 42'))[0]).toBe('f42');
    await put('hybrid', 'new', '年假有十天。');
    expect(await found('hybrid', 'holiday')).toEqual(['new']);
    await remove('hybrid', 'old');
    expect(await found('hybrid', 'refund')).toEqual([]);

    const inUse = refusal(409, 'model_in_use');
    await expect(ask(api.deleteModel, { params: { id: 'meaning' } })).rejects.toMatchObject(inUse);
    await expect(saveModel('meaning', { base_url: url, model: 'other', use: 'embedding' })).rejects.toMatchObject(
      inUse,
    );
    await useModel('hybrid', null);
    expect(await search('hybrid', 'holiday')).toMatchObject({ mode: 'keyword', items: [] });
  });

  it('says so when the endpoint fails, works on by keywords, and catches up', async ({ expect }) => {
    const { faults } = await embedder('flaky');
    expect(await useModel('outage', 'flaky')).toMatchObject({ created: true });
    const outage = faults.answer('embeddings', modelFaults.overloaded, { times: Infinity });
    const warning = { code: 'embedding_failed', detail: expect.stringContaining('503') };
    expect(await put('outage', 'a', '七天内可以退款。')).toMatchObject({ created: true, warning });
    expect(await search('outage', '退款')).toMatchObject({ mode: 'keyword', warning, items: [{ document_id: 'a' }] });
    expect(await collectionOf('outage')).toMatchObject({ embedding_pending: 1, embedding_error: warning.detail });
    outage.remove();
    await useModel('outage', 'flaky');
    await expect
      .poll(() => collectionOf('outage'), patiently)
      .toMatchObject({ embedding_pending: 0, embedding_error: null });
    expect(await found('outage', 'refund')).toEqual(['a']);
  });
});
