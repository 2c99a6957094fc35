import { CirclePause } from 'lucide-react';
import type { ReactNode } from 'react';
import { getSending, pauseSending, resumeSending } from '@countersign/contracts';
import { api, useRead } from '../data/api.ts';
import { useMay } from '../data/session.ts';
import { formatTime } from '../text/format.ts';
import { t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { ActButton } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Field } from '../ui/fields.tsx';

export function PauseEverything(): ReactNode {
  const title = t('Pause everything', '全部暂停');
  return (
    !useRead(getSending, {}).data?.paused && (
      <FormDialog<{ reason?: string }>
        title={title}
        submit={title}
        tone="danger"
        send={(body) => api.call(pauseSending, { body })}
      >
        <p>
          {t(
            'Nothing more is sent on any channel. When you resume, runs that are still in time go on.',
            '所有渠道都将停止发送。恢复后，仍在时限内的发布会继续。',
          )}
        </p>
        <Field name="reason" label={WORDS.reason} />
      </FormDialog>
    )
  );
}

export function PausedBanner(): ReactNode {
  const paused = useRead(getSending, {}).data?.paused;
  const mayResume = useMay('operator');
  if (!paused) return null;
  return (
    <div className="banner" role="status">
      <CirclePause className="ink-warn" />
      <strong>{t('All sending is paused.', '所有发送均已暂停。')}</strong>
      {[paused.by, formatTime(paused.at), paused.reason].filter(Boolean).join(' · ')}
      {mayResume && <ActButton act={() => api.call(resumeSending, {})}>{t('Resume', '恢复发送')}</ActButton>}
    </div>
  );
}
