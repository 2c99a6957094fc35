import type { ReactNode } from 'react';
import { attestRun, retryRun, type RunExplanation, type TicketWithEvents } from '@countersign/contracts';
import { api } from '../data/api.ts';
import { useMay, useSession } from '../data/session.ts';
import { t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { FormDialog } from '../ui/dialog.tsx';
import { Field } from '../ui/fields.tsx';
import { Notice } from '../ui/page.tsx';

interface Word {
  expected_seq: number;
  reason?: string;
}

export function RunActions({ run, ticket }: { run: RunExplanation; ticket: TicketWithEvents }): ReactNode {
  const { task_code, may_be_live, seq } = run;
  const isOwner = useSession().caller.id === ticket.requester;
  const mayAnswer = (useMay('operator') || isOwner) && (ticket.status === 'returned' || ticket.status === 'blocked');
  // A form reads its initial values when it opens, so a late click is refused if the run has moved since.
  const initial = { expected_seq: seq };
  const params = { task_code };
  const [arrived, again, giveUp] = [t('It arrived', '已收到'), t('Send again', '重新发送'), t('Give it up', '放弃')];
  return (
    <div className="actions">
      {mayAnswer && may_be_live && (
        <FormDialog<Word & { url?: string }>
          title={arrived}
          initial={initial}
          submit={t('I have seen it', '我已亲眼确认')}
          send={(body) => api.call(attestRun, { params, body })}
        >
          <p>
            {t('The run is accepted on your word, under your name.', '这条记录将凭你的确认通过验收，并记下你的名字。')}
          </p>
          <Field name="url" label={t('Where it can be seen', '内容链接')} placeholder="https://" />
          <Field name="reason" label={t('Note', '备注')} />
        </FormDialog>
      )}
      {mayAnswer && (
        <FormDialog<Word>
          title={again}
          button={{ tone: may_be_live ? undefined : 'primary' }}
          initial={initial}
          submit={again}
          send={(body) => api.call(retryRun, { params, body })}
        >
          {may_be_live && (
            <Notice tone="warn">
              {t(
                'Look on the platform first. If the post is there, readers get it twice.',
                '请先到平台上查看。如果已经发出，读者会收到两次。',
              )}
            </Notice>
          )}
          <Field name="reason" label={t('Note', '备注')} />
        </FormDialog>
      )}
      {ticket.next_moves.includes('cancel') && (
        <FormDialog<Word>
          title={giveUp}
          button={{ tone: 'quiet' }}
          initial={initial}
          submit={giveUp}
          tone="danger"
          send={({ expected_seq, reason }) => api.act({ task_code, seq: expected_seq }, 'cancel', { reason })}
        >
          <p>
            {t(
              'It leaves the inbox, and can no longer be sent or confirmed.',
              '它会从待办中移除，之后不能再发送或确认。',
            )}
          </p>
          <Field name="reason" label={WORDS.reason} required />
        </FormDialog>
      )}
    </div>
  );
}
