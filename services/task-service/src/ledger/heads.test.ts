import { afterEach, expect, it, vi } from 'vitest';
import { Heads } from './heads.ts';

/** About a megabyte by the cache's estimate. */
const description = 'x'.repeat(250_000);
const head = (task_code): any => ({
  state: { task_code, status: 'dispatched', fields: { title: 't', description } },
  outcomes: new Map(),
});
const noRows: any = {
  getExecutor: () => ({ transformQuery: (node) => node, compileQuery() {}, executeQuery: () => ({ rows: [] }) }),
};
const isCached = async (heads, code) => (await heads.checkOut(noRows, [code], true)).onTrust.length === 1;

afterEach(() => vi.restoreAllMocks());

it('finds as many heads as fit when a sender goes round twice as many', async () => {
  const heads = new Heads();
  let found = 0;
  for (let turn = 0; turn < 2 * 134; turn++) {
    const code = `T-${turn % 134}`;
    if (await isCached(heads, code)) found++;
    heads.keep([head(code)]);
  }
  expect(found).toBe(67);
});

it('gives the places of idle heads to new ones', async () => {
  const heads = new Heads();
  for (let index = 0; index < 100; index++) heads.keep([head(`idle-${index}`)]);
  vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 61_000);
  await vi.waitFor(async () => {
    heads.keep([head('new')]);
    expect(await isCached(heads, 'new')).toBe(true);
  });
});
