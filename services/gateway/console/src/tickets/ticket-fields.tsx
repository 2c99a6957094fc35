import type { ReactNode } from 'react';
import { useActorIds } from '../data/choices.ts';
import { t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { Field } from '../ui/fields.tsx';

export function PartyFields({ under = '', acceptor }: { under?: string; acceptor?: string }): ReactNode {
  const { all, pools } = useActorIds();
  return (
    <div className="pair">
      <Field name={`${under}executor`} label={WORDS.executor} suggestions={all} />
      {pools.length > 0 && <Field name={`${under}pool`} label={t('Or a pool', '或任务池')} suggestions={pools} />}
      {acceptor !== undefined && (
        <Field name={`${under}acceptor`} label={WORDS.acceptor} suggestions={all} placeholder={acceptor} />
      )}
    </div>
  );
}

export function CriteriaField({ name }: { name: string }): ReactNode {
  return (
    <Field name={name} kind="lines" rows={2} label={t('Criteria', '验收标准')} hint={t('One a line.', '每行一条。')} />
  );
}

export function DetailFields(): ReactNode {
  return (
    <>
      <div className="pair">
        <Field name="due_at" kind="instant" label={WORDS.due} />
        <Field
          name="priority"
          kind="number"
          label={t('Priority', '优先级')}
          placeholder="0"
          hint={t('Higher goes first.', '数字越大越靠前。')}
        />
      </div>
      <div className="pair">
        <Field name="labels" kind="list" label={t('Labels', '标签')} hint={WORDS.listHint} />
        <Field
          name="blocked_by"
          kind="list"
          label={t('Depends on', '依赖的工单')}
          hint={t('Codes of tickets to accept first.', '须先通过验收的工单编号。')}
        />
      </div>
    </>
  );
}
