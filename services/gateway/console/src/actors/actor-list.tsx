import { UserPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFormContext } from 'react-hook-form';
import type { z } from 'zod';
import { createActor, listActors, type Caller, type newActor } from '@countersign/contracts';
import { pathTo } from '../data/address.ts';
import { api, useList } from '../data/api.ts';
import { useActorIds } from '../data/choices.ts';
import { useMay } from '../data/session.ts';
import { t } from '../text/language.ts';
import { ROLES, WORDS } from '../text/words.ts';
import { FormDialog } from '../ui/dialog.tsx';
import { Choices, Field, Select } from '../ui/fields.tsx';
import { Badge, Badges, Who } from '../ui/marks.tsx';
import { Page, type Place } from '../ui/page.tsx';
import { List } from '../ui/table.tsx';
import { invite, ShownOnce } from './secrets.tsx';

export type ActorValues = z.input<typeof newActor>;

export const ACTORS: Place = ['/actors', t('Actors', '成员与令牌')];
const KINDS = { human: t('Person', '人'), agent: t('Agent', '智能体'), system: t('System', '上游系统') };
export const kindOf = ({ kind }: Pick<Caller, 'kind'>): string => (kind === 'service' ? kind : KINDS[kind]);

export function ActorList(): ReactNode {
  return (
    <Page title={ACTORS[1]} actions={useMay('admin') && <NewActor />}>
      <List
        from={useList(listActors, { query: { limit: 200 } })}
        keyOf={({ id }) => id}
        href={({ id }) => pathTo('actors', id)}
        empty={null}
        columns={[
          [
            t('Actor', '成员'),
            ({ id, disabled }) => (
              <>
                <Who id={id} />
                {disabled && <Badge tone="warn">{t('Disabled', '已停用')}</Badge>}
              </>
            ),
            'main',
          ],
          [t('Kind', '类型'), kindOf],
          [t('Roles', '角色'), ({ roles }) => roles.length > 0 && <Badges of={roles.map((role) => ROLES[role])} />],
          [t('Pools', '任务池'), ({ pools }) => pools.length > 0 && <Badges of={pools.slice(0, 4)} />],
        ]}
      />
    </Page>
  );
}

function NewActor(): ReactNode {
  async function send(typed: ActorValues): Promise<ReactNode> {
    // What was typed for another kind is still in the form, out of sight.
    const body = typed.kind === 'human' ? { ...typed, speaks_for: [], default_acceptor: null } : typed;
    const created = await api.call(createActor, { body });
    return body.kind === 'human' ? invite(body.id) : <ShownOnce {...created} />;
  }
  const title = t('Invite or add', '邀请或添加');
  const label = (
    <>
      <UserPlus /> {title}
    </>
  );
  return (
    <FormDialog<ActorValues>
      title={title}
      label={label}
      button={{ tone: 'primary', 'data-key': 'c' }}
      initial={{ kind: 'human' }}
      submit={t('Add', '添加')}
      send={send}
    >
      <Field name="id" label={WORDS.id} hint={WORDS.idHint} required />
      <Select
        name="kind"
        label={t('Kind', '类型')}
        options={KINDS}
        hint={t('A person gets a sign-in link; the others get a token.', '人会得到登录链接，其他类型会得到令牌。')}
      />
      <ActorFields />
    </FormDialog>
  );
}

export function ActorFields(): ReactNode {
  const isPerson = useFormContext<ActorValues>().watch('kind') === 'human';
  const { all } = useActorIds();
  const roles = t(
    'Anyone may request and do tickets. Operators run the publisher, coordinators manage every ticket, and admins do all that and manage actors.',
    '人人都可以派单和接单。运营负责发布，协调人可以管理所有工单，管理员兼有两者并管理成员。',
  );
  return (
    <>
      <Choices name="roles" label={t('Roles', '角色')} options={ROLES} hint={roles} />
      <Field name="pools" kind="list" label={t('Pools', '任务池')} hint={WORDS.listHint} />
      {!isPerson && (
        <div className="pair">
          <Field name="speaks_for" kind="list" label={t('Speaks for', '可代表')} hint={WORDS.listHint} />
          <Select
            name="default_acceptor"
            label={t('Default acceptor', '默认验收人')}
            options={all}
            blank={t('None', '无')}
          />
        </div>
      )}
    </>
  );
}
