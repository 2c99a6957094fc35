import type { ReactNode } from 'react';
import { createChatCode, deleteChatBinding, listChatBindings, putChatBinding } from '@countersign/contracts';
import { api, useList } from '../data/api.ts';
import { useActorIds } from '../data/choices.ts';
import { formatTime } from '../text/format.ts';
import { t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { DeleteButton, FormDialog } from '../ui/dialog.tsx';
import { Field, Select } from '../ui/fields.tsx';
import { Copyable, When, Who } from '../ui/marks.tsx';
import { Section } from '../ui/page.tsx';
import { List } from '../ui/table.tsx';

async function newCode(): Promise<ReactNode> {
  const { message, expires_at } = await api.call(createChatCode, { body: {} });
  const until = formatTime(expires_at, 'clock');
  return (
    <>
      <p>
        {t(`Send this to the bot in a direct chat, before ${until}.`, `请在 ${until} 之前，私聊机器人发送这句话。`)}
      </p>
      <Copyable text={message} />
    </>
  );
}

export function Bindings({ bots, isAdmin }: { bots: string[]; isAdmin: boolean }): ReactNode {
  const { all } = useActorIds();
  const actions = (
    <>
      {isAdmin && (
        <FormDialog<{ bot: string; user_id: string; actor: string }>
          title={t('Bind another', '为他人绑定')}
          initial={{ bot: bots[0] }}
          submit={t('Bind', '绑定')}
          send={({ actor, ...params }) => api.call(putChatBinding, { params, body: { actor } })}
        >
          <Select name="bot" label={t('Bot', '机器人')} options={bots} />
          <Field name="user_id" label={t("The account's id on the platform", '平台上的账号 ID')} required />
          <Select name="actor" label={t('Acts as', '对应的成员')} options={all} required />
        </FormDialog>
      )}
      <FormDialog title={t('Bind my account', '绑定我的账号')} submit={t('Get a code', '获取绑定码')} send={newCode}>
        <p>{t('The chat account that sends the code will act as you.', '发送绑定码的聊天账号，将以你的身份操作。')}</p>
      </FormDialog>
    </>
  );
  return (
    <Section title={t('Bound accounts', '已绑定的账号')} aside={actions}>
      <List
        from={useList(listChatBindings, { query: {} })}
        keyOf={({ bot, user_id }) => `${bot} ${user_id}`}
        empty={
          <p className="muted">
            {t('The bot obeys only accounts that are bound to an actor.', '机器人只听从已绑定成员的账号。')}
          </p>
        }
        columns={[
          [t('Actor', '成员'), ({ actor }) => <Who id={actor} />, 'main'],
          [t('Bot', '机器人'), ({ bot }) => bot],
          [t('Account', '账号'), ({ user_id }) => <code title={user_id}>{user_id}</code>],
          [t('Bound', '绑定时间'), ({ created_at }) => <When at={created_at} />, 'minor'],
          [
            WORDS.actions,
            ({ bot, user_id, actor }) => (
              <DeleteButton
                what={user_id}
                effect={t(`It no longer acts as ${actor}.`, `该账号将不再代表 ${actor}。`)}
                send={() => api.call(deleteChatBinding, { params: { bot, user_id } })}
              />
            ),
            'buttons',
          ],
        ]}
      />
    </Section>
  );
}
