import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { disableActor, enableActor, endSessions, listActors, listTasks, updateActor } from '@countersign/contracts';
import { rotateBrokerLogin, type Caller } from '@countersign/contracts';
import { useIdInPath } from '../data/address.ts';
import { api, useList } from '../data/api.ts';
import { useMay, useSession } from '../data/session.ts';
import { t } from '../text/language.ts';
import { ROLES, WORDS } from '../text/words.ts';
import { TicketTable } from '../tickets/ticket-table.tsx';
import { ActButton } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Badge, Badges } from '../ui/marks.tsx';
import { Facts, Loaded, Page, Section } from '../ui/page.tsx';
import { ActorFields, ACTORS, kindOf, type ActorValues } from './actor-list.tsx';
import { invite, ShownOnce } from './secrets.tsx';
import { Tokens } from './tokens.tsx';

type Actor = Caller & { disabled: boolean };

async function findActor(id: string): Promise<Actor> {
  for await (const actor of api.items(listActors, { query: { limit: 1000 } })) if (actor.id === id) return actor;
  throw new Error(t(`There is no actor "${id}".`, `没有名为“${id}”的成员。`));
}

export function ActorPage(): ReactNode {
  const id = useIdInPath();
  const reading = useQuery({ queryKey: [listActors.name, id], queryFn: () => findActor(id) });
  const isAdmin = useMay('admin');
  const isSelf = useSession().caller.id === id;
  return (
    <Page
      title={id}
      parent={ACTORS}
      actions={isAdmin && reading.data && <Actions actor={reading.data} isSelf={isSelf} />}
    >
      <Loaded from={reading}>
        {(actor) => (
          <div className="split">
            <div className="stack loose">
              {(isAdmin || isSelf) && <Tokens actor={id} isAdmin={isAdmin} />}
              <Moves actor={id} />
            </div>
            <div className="card">
              <Facts
                of={[
                  [WORDS.status, actor.disabled && <Badge tone="warn">{t('Disabled', '已停用')}</Badge>],
                  [t('Kind', '类型'), kindOf(actor)],
                  [
                    t('Roles', '角色'),
                    actor.roles.length > 0 && <Badges of={actor.roles.map((role) => ROLES[role])} />,
                  ],
                  [t('Pools', '任务池'), actor.pools.join(', ')],
                  [t('Speaks for', '可代表'), actor.speaks_for.join(', ')],
                  [WORDS.acceptor, actor.default_acceptor],
                ]}
              />
            </div>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function Moves({ actor }: { actor: string }): ReactNode {
  return (
    <Section title={t('Their move', '待其处理')}>
      <TicketTable
        from={useList(listTasks, { query: { owner: actor, limit: 10 } })}
        mine
        empty={<p className="muted">{t('Nothing waits for them.', '没有等待其处理的工单。')}</p>}
      />
    </Section>
  );
}

function valuesOf({ kind, roles, pools, speaks_for, default_acceptor }: Actor): Omit<ActorValues, 'id'> {
  return { kind: kind as ActorValues['kind'], roles, pools, speaks_for, default_acceptor };
}

function Actions({ actor, isSelf }: { actor: Actor; isSelf: boolean }): ReactNode {
  const { id, kind, disabled } = actor;
  const params = { id };
  const [link, signOut, disable, login] = [
    t('Sign-in link', '登录链接'),
    t('Sign out everywhere', '退出所有登录'),
    t('Disable', '停用'),
    t('New broker login', '重置消息队列登录'),
  ];
  async function lockOut(): Promise<string> {
    const { open_tickets: open } = await api.call(disableActor, { params });
    return t(`Disabled. Open tickets to reassign: ${open}.`, `已停用。有 ${open} 张未完成的工单需要改派。`);
  }
  if (disabled) return <ActButton act={() => api.call(enableActor, { params })}>{t('Enable', '启用')}</ActButton>;
  return (
    <>
      {kind === 'human' && (
        <>
          <FormDialog title={link} submit={t('Make a link', '生成链接')} send={() => invite(id)}>
            <p>{t(`Whoever opens the link first acts as ${id}.`, `第一个打开链接的人将以 ${id} 的身份登录。`)}</p>
          </FormDialog>
          <FormDialog title={signOut} submit={signOut} tone="danger" send={() => api.call(endSessions, { params })}>
            <p>
              {t(
                'Every browser is signed out, and unused links stop working. Tokens stay.',
                '所有浏览器都将退出登录，未使用的链接失效。令牌不受影响。',
              )}
            </p>
          </FormDialog>
        </>
      )}
      {kind === 'system' && (
        <FormDialog
          title={login}
          submit={login}
          tone="danger"
          send={async () => <ShownOnce {...await api.call(rotateBrokerLogin, { params })} />}
        >
          <p>{t('Its present login stops working.', '它现在的登录会失效。')}</p>
        </FormDialog>
      )}
      <FormDialog<Omit<ActorValues, 'id'>>
        title={WORDS.edit}
        initial={valuesOf(actor)}
        reread={() => findActor(id).then(valuesOf)}
        submit={WORDS.save}
        send={(body) => api.call(updateActor, { params, body })}
      >
        <ActorFields />
      </FormDialog>
      {!isSelf && (
        <FormDialog title={disable} submit={disable} tone="danger" send={lockOut}>
          <p>
            {t(
              'It is signed out, its tokens stop working, and it gets no more work. Its history stays.',
              '其登录和令牌立即失效，也不会再被派单。历史记录会保留。',
            )}
          </p>
        </FormDialog>
      )}
    </>
  );
}
