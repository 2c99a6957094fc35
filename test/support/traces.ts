import type { Api } from './http.ts';
import { runReaches, saveSchedule, webhookChannel } from './posts.ts';
import { scriptedModel } from './writing.ts';

/** A schedule `id` whose post takes retrieval, a model and a second try at sending. */
export async function tracedSchedule(api: Api, id: string) {
  const site = await webhookChannel(api, id);
  const model = await scriptedModel(api, id, ['明前龙井今天上架，会员价每盒九十元。']);
  await api.ok('PUT', `/v1/knowledge/${id}/documents/tea`, { title: '新茶', text: '明前龙井上架，会员价每盒九十元。' });
  await saveSchedule(api, id, {
    template: '介绍龙井',
    agent: { model: id, knowledge: [id] },
    gate: { waive: ['repeat'] },
  });
  site.faults.answer('send', { status: 429 });
  return {
    site,
    async run(headers: Record<string, string> = {}) {
      const { body } = await api.send('POST', `/v1/schedules/${id}/trigger`, { key: crypto.randomUUID() }, headers);
      return runReaches(api, body.task_codes[0]);
    },
    close: () => Promise.all([site.close(), model.close()]),
  };
}
