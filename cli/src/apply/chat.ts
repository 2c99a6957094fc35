import { z } from 'zod';
import { CHAT_BOT_CONFIGS, chatBotSettings, explainIssues, listChatBindings, name } from '@countersign/contracts';
import { putChatBinding, putChatBot, Refusal } from '@countersign/contracts';
import { putSection, section } from './sections.ts';

const bots = putSection('chat bot', putChatBot);

/** A bot, and actors by chat user's id. Bindings that the file leaves out stay, since people make their own. */
export const chat = section({
  kind: bots.kind,
  item: chatBotSettings.extend({ id: name, bindings: z.record(z.string(), name).default({}) }),
  secret: ['config'],
  async save(client, { bindings, ...bot }) {
    const saved = await bots.save(client, bot);
    for (const [user_id, actor] of Object.entries(bindings)) {
      await client.call(putChatBinding, { params: { bot: bot.id, user_id }, body: { actor } });
    }
    return saved;
  },
  async compare(client, { bindings, ...bot }) {
    // A saved config holds its kind's defaults, so the file's must too before the two are compared.
    const { data: config, error } = CHAT_BOT_CONFIGS[bot.kind].safeParse(bot.config);
    if (error) throw new Refusal(400, 'chat_bot_invalid', `config: ${explainIssues(error)}.`);
    const [before, after] = await bots.compare(client, { ...bot, config });
    const query = { bot: bot.id, limit: 1000 };
    const bound: Record<string, string> = {};
    for await (const { user_id, actor } of before ? client.items(listChatBindings, { query }) : []) {
      if (user_id in bindings) bound[user_id] = actor;
    }
    return [before && { ...before, bindings: bound }, { ...after, bindings }];
  },
});
