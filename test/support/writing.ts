import { startModelSimulator, type ModelScript } from '@countersign/simulators';
import type { Api } from './http.ts';

/** A whole PNG of one pixel. */
export const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);

/** A scripted model, saved as `id`. Live checks get "OK"; only a writer's requests reach the script and `asked`. */
export async function scriptedModel(api: Api, id: string, script: ModelScript, settings: object = {}) {
  const steps = Array.isArray(script) ? [...script] : [];
  const isWriter = ({ messages }) => messages[0].role === 'system';
  const model = await startModelSimulator({
    script: (request) => {
      if (!isWriter(request)) return 'OK';
      return Array.isArray(script) ? (steps.length > 1 ? steps.shift()! : steps[0]!) : script(request);
    },
  });
  await api.ok('PUT', `/v1/models/${id}`, { base_url: model.url, model: 'scripted', ...settings });
  return { ...model, asked: () => model.chats.filter(isWriter) };
}
