import { join } from 'node:path';
import type { Api } from '../support/index.ts';

/** One folder for each version. A released version's is never made again. */
export const FIXTURES = join(import.meta.dirname, 'fixtures');

/** The saved channel names this port. It is below the ranges of both `freePort` and the system's outgoing connections. */
export const SITE_PORT = 17_431;

/** What the API said when the fixture was made. A later version may add to these answers, and must keep the rest. */
export const REMEMBERED = [
  '/v1/tasks/OPS-1',
  `/v1/tasks/${encodeURIComponent('周报/二 😀')}`,
  '/v1/tasks/OPS-1/comments',
  '/v1/runs?schedule=blog',
  '/v1/knowledge/tea/documents/longjing',
  '/v1/actors',
];

export async function readRemembered(api: Api, paths = REMEMBERED): Promise<Record<string, unknown>> {
  return Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await api.get(path)])));
}
