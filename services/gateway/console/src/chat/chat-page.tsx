import { MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFormContext } from 'react-hook-form';
import { z } from 'zod';
import {
  CHAT_BOT_CONFIGS,
  CHAT_SECRET_FIELDS,
  deleteChatBot,
  getChatBot,
  listChatBots,
  putChatBot,
} from '@countersign/contracts';
import type { ChatBot, chatBotSettings } from '@countersign/contracts';
import { api, useList } from '../data/api.ts';
import { useMay } from '../data/session.ts';
import { language, t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { DeleteButton } from '../ui/dialog.tsx';
import { Check, Select } from '../ui/fields.tsx';
import { Badge, PublicAddress, When } from '../ui/marks.tsx';
import { Empty, Page } from '../ui/page.tsx';
import { PutDialog } from '../ui/put-dialog.tsx';
import { ConfigFields, fieldsOf } from '../ui/schema-fields.tsx';
import { List } from '../ui/table.tsx';
import { Bindings } from './bindings.tsx';

type Settings = z.input<typeof chatBotSettings>;

const KINDS = { feishu: t('Feishu', '飞书'), wecom: t('WeCom', '企业微信') };

export function ChatPage(): ReactNode {
  const bots = useList(listChatBots, { query: { limit: 1000 } });
  const isAdmin = useMay('admin');
  return (
    <Page title={t('Chat bot', '聊天机器人')} actions={isAdmin && <BotDialog taken={bots.data} />}>
      <div className="stack loose">
        <List
          from={bots}
          keyOf={({ id }) => id}
          empty={
            <Empty icon={MessageSquare} title={t('No chat bot yet', '还没有聊天机器人')}>
              <p>
                {t(
                  'With one, people dispatch, submit and accept from Feishu or WeCom. An admin sets it up.',
                  '有了它，就能在飞书或企业微信里派单、提交和验收。需由管理员来设置。',
                )}
              </p>
            </Empty>
          }
          columns={[
            [t('Bot', '机器人'), ({ id }) => id, 'main'],
            [t('Platform', '平台'), ({ kind }) => KINDS[kind]],
            [WORDS.status, (bot) => <State bot={bot} />, 'wrap'],
            [t('Last message', '最近收到消息'), ({ heard_at }) => <When at={heard_at} ago />],
            [
              WORDS.actions,
              (bot) =>
                isAdmin && (
                  <div className="actions">
                    <BotDialog saved={bot} />
                    <DeleteButton
                      what={bot.id}
                      effect={t('Its bound accounts go with it.', '与它绑定的账号会一并解除。')}
                      send={() => api.call(deleteChatBot, { params: { id: bot.id } })}
                    />
                  </div>
                ),
              'buttons',
            ],
          ]}
        />
        {!!bots.data?.length && <Bindings bots={bots.data.map(({ id }) => id)} isAdmin={isAdmin} />}
      </div>
    </Page>
  );
}

function State({ bot: { enabled, failure, callback_path } }: { bot: ChatBot }): ReactNode {
  if (!enabled) return <Badge>{t('Disabled', '已停用')}</Badge>;
  if (failure) return <span className="ink-bad">{failure}</span>;
  return (
    <span className="badges">
      <Badge tone="good">{t('Enabled', '已启用')}</Badge>
      {callback_path && <PublicAddress path={callback_path} />}
    </span>
  );
}

function fieldsFor(kind: Settings['kind']): ReturnType<typeof fieldsOf> {
  return fieldsOf(z.toJSONSchema(CHAT_BOT_CONFIGS[kind], { io: 'input', unrepresentable: 'any' }));
}

function valuesOf(saved?: ChatBot): Settings {
  const { kind = 'feishu', config = {}, enabled = true } = saved ?? {};
  return { kind, config, enabled, language: saved?.language ?? language };
}

function BotDialog({ saved, taken }: { saved?: ChatBot; taken?: ChatBot[] }): ReactNode {
  function put(id: string, body: Settings): Promise<unknown> {
    // What was typed for the other platform is still in the form.
    const own = fieldsFor(body.kind).map(({ name }): [string, unknown] => [name, body.config[name]]);
    return api.call(putChatBot, { params: { id }, body: { ...body, config: Object.fromEntries(own) } });
  }
  return (
    <PutDialog<Settings>
      adding={t('New bot', '添加机器人')}
      primary
      id={saved?.id}
      taken={taken}
      initial={valuesOf(saved)}
      reread={(id) => api.call(getChatBot, { params: { id } }).then(valuesOf)}
      submit={t('Check and save', '检查并保存')}
      put={put}
    >
      <div className="pair">
        {!saved && <Select name="kind" label={t('Platform', '平台')} options={KINDS} />}
        <Select name="language" label={t('Language', '语言')} options={{ zh: '中文', en: 'English' }} />
      </div>
      <BotFields />
      <Check name="enabled" label={t('Enabled', '启用')} />
    </PutDialog>
  );
}

function BotFields(): ReactNode {
  const kind = useFormContext<Settings>().watch('kind');
  return <ConfigFields key={kind} fields={fieldsFor(kind)} secrets={CHAT_SECRET_FIELDS} />;
}
