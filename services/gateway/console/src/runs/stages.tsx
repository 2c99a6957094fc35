import { Clock, Send } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunStep, TicketEvent } from '@countersign/contracts';
import { causeOf } from '../text/causes.ts';
import { formatTime } from '../text/format.ts';
import { t } from '../text/language.ts';
import { localised } from '../text/refusals.ts';
import { Entry } from '../tickets/timeline.tsx';
import { Json, Proof, StatusIcon, Text } from '../ui/marks.tsx';
import { Fold } from '../ui/page.tsx';

const STAGES: Readonly<Record<string, string>> = {
  due: t('Due', '到期'),
  dispatch: t('Queued', '已排队'),
  start: t('Sending', '开始发送'),
  send: t('Sent to the platform', '已发往平台'),
  submit: t('Waiting for proof', '等待证明'),
  accept: t('Confirmed', '已确认'),
  return: t('Not confirmed', '未能确认'),
  block: t('Not sent', '未发送'),
  cancel: t('Given up', '已放弃'),
  close: t('Closed', '已归档'),
};

export function Stages({ steps, events }: { steps: readonly RunStep[]; events: readonly TicketEvent[] }): ReactNode {
  return (
    <ol className="timeline">
      {steps.map(({ at, seq, actor, step, detail }, index) => {
        const event = events.find((one) => one.seq === seq);
        const Icon = step === 'send' ? Send : Clock;
        const icon = event ? (
          <StatusIcon of={step === 'return' ? 'FAILED' : event.to_status} />
        ) : (
          <Icon className="muted" />
        );
        const by = event?.facts?.on_word_of ?? actor;
        return (
          <Entry key={index} icon={icon} who={STAGES[step] ?? step} did={`· ${by}`} at={at}>
            {event ? <Record event={event} /> : step === 'send' && <Json of={detail} />}
          </Entry>
        );
      })}
    </ol>
  );
}

function Record({ event: { reason, facts } }: { event: TicketEvent }): ReactNode {
  const until = facts?.deadline && formatTime(facts.deadline);
  return (
    <>
      {facts?.reason_code && <span>{causeOf(facts.reason_code)}</span>}
      {reason && (facts?.reason_code ? <small>{localised(reason)}</small> : <Text>{reason}</Text>)}
      {until && (
        <span className="muted">
          {t(`A reply is not proof. It is looked up until ${until}.`, `有响应不等于已发布。查证将持续到 ${until}。`)}
        </span>
      )}
      {facts?.proof && (
        <span>
          <Proof grade={facts.proof} />
        </span>
      )}
      {facts?.report && (
        <Fold title={t('What was sent', '发送的内容')}>
          {facts.report.parts.map(({ key, payload }) => (
            <Json key={key} of={payload} />
          ))}
        </Fold>
      )}
      {!!facts?.proofs?.length && (
        <Fold title={t("The platform's record", '平台的记录')}>
          {facts.proofs.map(({ key, record }) => (
            <Json key={key} of={`HTTP ${record.status}\n${record.body}`} />
          ))}
        </Fold>
      )}
    </>
  );
}
