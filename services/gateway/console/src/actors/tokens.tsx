import type { ReactNode } from 'react';
import { createToken, listTokens, revokeToken, rotateToken, type Scope, type TokenInfo } from '@countersign/contracts';
import { api, useList } from '../data/api.ts';
import { t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { FormDialog } from '../ui/dialog.tsx';
import { Choices, Field } from '../ui/fields.tsx';
import { Badge, Badges, When } from '../ui/marks.tsx';
import { Section } from '../ui/page.tsx';
import { List } from '../ui/table.tsx';
import { ShownOnce } from './secrets.tsx';

const SCOPES: Record<Scope, string> = {
  read: t('Read', '读取'),
  request: t('Request', '派单'),
  work: t('Work', '执行'),
  judge: t('Judge', '验收'),
  manage: t('Manage', '管理'),
};
const STATES = { active: t('Active', '有效'), expired: t('Expired', '已过期'), revoked: t('Revoked', '已吊销') };

export function Tokens({ actor: id, isAdmin }: { actor: string; isAdmin: boolean }): ReactNode {
  const create = isAdmin && (
    <FormDialog<{ name?: string; scopes?: Scope[]; expires_at?: string }>
      title={t('New token', '新建令牌')}
      submit={t('Create', '创建')}
      send={async (body) => <ShownOnce {...await api.call(createToken, { params: { id }, body })} />}
    >
      <div className="pair">
        <Field name="name" label={t('Name', '名称')} />
        <Field name="expires_at" kind="instant" label={t('Expires', '过期时间')} />
      </div>
      <Choices
        name="scopes"
        label={t('Limit it to', '权限范围')}
        options={SCOPES}
        hint={t('With none, it may do all that its actor may.', '不选则拥有该成员的全部权限。')}
      />
    </FormDialog>
  );
  return (
    <Section title={t('Tokens', '令牌')} aside={create}>
      <List
        from={useList(listTokens, { params: { id }, query: {} })}
        keyOf={(token) => token.id}
        empty={null}
        columns={[
          [t('Name', '名称'), (token) => token.name ?? <code>{token.id.slice(0, 8)}</code>, 'main'],
          [WORDS.status, ({ state }) => <Badge tone={state === 'active' ? 'good' : 'plain'}>{STATES[state]}</Badge>],
          [
            t('Scopes', '权限'),
            ({ scopes }) => <Badges of={scopes?.map((scope) => SCOPES[scope]) ?? [t('All', '全部')]} />,
          ],
          [t('Expires', '过期时间'), ({ expires_at }) => <When at={expires_at} />],
          [WORDS.actions, (token) => <Actions token={token} isAdmin={isAdmin} />, 'buttons'],
        ]}
      />
    </Section>
  );
}

function Actions({ token: { id, state }, isAdmin }: { token: TokenInfo; isAdmin: boolean }): ReactNode {
  const params = { token_id: id };
  const [rotate, revoke] = [t('Rotate', '轮换'), t('Revoke', '吊销')];
  // Hidden and not removed, since a rotation ends this token while its dialog still shows the new one.
  const button = { tone: 'quiet', hidden: state !== 'active' } as const;
  return (
    <div className="actions">
      {isAdmin && (
        <FormDialog<{ grace_s?: number }>
          title={rotate}
          button={button}
          submit={rotate}
          send={async (body) => <ShownOnce {...await api.call(rotateToken, { params, body })} />}
        >
          <Field
            name="grace_s"
            kind="number"
            label={t('The old one works on for, in seconds', '旧令牌继续有效（秒）')}
            placeholder="0"
          />
        </FormDialog>
      )}
      <FormDialog
        title={revoke}
        button={button}
        submit={revoke}
        tone="danger"
        send={() => api.call(revokeToken, { params })}
      >
        <p>{t('Whatever uses this token is refused from now on.', '使用这个令牌的程序将立即被拒绝。')}</p>
      </FormDialog>
    </div>
  );
}
