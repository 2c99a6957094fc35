import { CircleAlert, CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { acknowledgeAlert, ALERT_PHRASES, closeAlert, createSilence, type Alert } from '@countersign/contracts';
import { ticketPath } from '../data/address.ts';
import { api } from '../data/api.ts';
import { useMay } from '../data/session.ts';
import { adviceFor, causeOf } from '../text/causes.ts';
import { formatTime } from '../text/format.ts';
import { t } from '../text/language.ts';
import { localised } from '../text/refusals.ts';
import { ALERT_KIND_NAMES, WORDS } from '../text/words.ts';
import { ActButton } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Field } from '../ui/fields.tsx';
import { Badge, When } from '../ui/marks.tsx';

export function AlertCard({ alert, brief }: { alert: Alert; brief?: boolean }): ReactNode {
  const { kind, state, summary, count, channel, reason_code, task_code, acknowledged_by, silenced_until } = alert;
  const isFiring = state === 'firing';
  const mayAct = useMay('operator') && isFiring;
  const silencedUntil = silenced_until && formatTime(silenced_until);
  const advice = isFiring && (adviceFor(reason_code) || t('', ALERT_PHRASES[kind].zhAdvice));
  const Summary = advice ? 'small' : 'p';
  return (
    <article className="card alert">
      {isFiring ? <CircleAlert className="ink-bad" /> : <CircleCheck className="ink-good" />}
      <div className="stack">
        <div className="badges">
          <strong>
            {[ALERT_KIND_NAMES[kind], channel, reason_code && causeOf(reason_code)].filter(Boolean).join(' · ')}
          </strong>
          {count > 1 && <Badge>×{count}</Badge>}
          {acknowledged_by && (
            <Badge tone="accent">{t(`${acknowledged_by} is on it`, `${acknowledged_by} 处理中`)}</Badge>
          )}
          {silencedUntil && <Badge>{t(`Silenced until ${silencedUntil}`, `静默至 ${silencedUntil}`)}</Badge>}
          <When at={alert.resolved_at ?? alert.fired_at} ago />
        </div>
        {advice && <p>{advice}</p>}
        <Summary className={brief ? 'muted clip' : 'muted'}>{localised(summary)}</Summary>
        {!brief && <Deliveries alert={alert} />}
      </div>
      <div className="actions">
        {task_code && (
          <Link className="button" href={ticketPath(task_code)}>
            {t('Open', '查看')}
          </Link>
        )}
        {mayAct && !brief && <Answers alert={alert} />}
      </div>
    </article>
  );
}

const DELIVERY_STATES = {
  pending: ['plain', t('being sent', '发送中')],
  delivered: ['good', t('delivered', '已送达')],
  failed: ['bad', t('not delivered', '未送达')],
} as const;

function Deliveries({ alert: { deliveries } }: { alert: Alert }): ReactNode {
  return deliveries.map(({ route, state, error }) => (
    <small key={route}>
      <Badge tone={DELIVERY_STATES[state][0]}>
        {route}: {DELIVERY_STATES[state][1]}
      </Badge>{' '}
      {error && localised(error)}
    </small>
  ));
}

function Answers({ alert }: { alert: Alert }): ReactNode {
  const params = { id: String(alert.id) };
  const silence = t('Silence', '静默');
  return (
    <>
      {!alert.acknowledged_by && (
        <ActButton act={() => api.call(acknowledgeAlert, { params })}>{t('Acknowledge', '认领')}</ActButton>
      )}
      <FormDialog<{ hours: number; reason: string }>
        title={silence}
        button={{ tone: 'quiet' }}
        initial={{ hours: 2 }}
        submit={silence}
        send={({ hours, reason }) =>
          api.call(createSilence, { body: { alert_id: alert.id, duration_s: Math.round(hours * 3600), reason } })
        }
      >
        <Field name="hours" kind="number" label={t('Hours', '小时数')} required />
        <Field name="reason" label={WORDS.reason} required />
      </FormDialog>
      <ActButton tone="quiet" act={() => api.call(closeAlert, { params })}>
        {t('Resolve', '标记恢复')}
      </ActButton>
    </>
  );
}
