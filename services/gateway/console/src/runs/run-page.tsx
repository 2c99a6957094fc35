import type { ReactNode } from 'react';
import { Link } from 'wouter';
import {
  explainRun,
  getProvenance,
  getTask,
  type RunExplanation,
  type TicketStatus,
  type TicketWithEvents,
} from '@countersign/contracts';
import { PostPreview, Sources } from '../content/post.tsx';
import { pathTo, useIdInPath } from '../data/address.ts';
import { useRead } from '../data/api.ts';
import { useMay } from '../data/session.ts';
import { t } from '../text/language.ts';
import { PROOFS, WORDS } from '../text/words.ts';
import { Cause } from '../ui/cause.tsx';
import { Outside, Proof, Status, Trace, When, Who } from '../ui/marks.tsx';
import { Facts, Loaded, Notice, Page, Section } from '../ui/page.tsx';
import { RunActions } from './run-actions.tsx';
import { RUNS } from './run-list.tsx';
import { MayBeLive } from './run-table.tsx';
import { Stages } from './stages.tsx';

interface Both {
  run: RunExplanation;
  ticket: TicketWithEvents;
}

export function RunPage(): ReactNode {
  const task_code = useIdInPath();
  const explained = useRead(explainRun, { params: { task_code } });
  const stored = useRead(getTask, { params: { task_code } });
  const [run, ticket] = [explained.data, stored.data];
  const both = {
    data: run && ticket && { run, ticket },
    error: explained.error ?? stored.error,
    refetch: () => Promise.all([explained.refetch(), stored.refetch()]),
  };
  const mayOperate = useMay('operator');
  return (
    <Page title={run ? `${run.schedule} → ${run.channel}` : task_code} parent={RUNS}>
      <Loaded from={both}>
        {(data) => (
          <div className="split">
            <div className="stack loose">
              <Verdict {...data} />
              <Section title={t('Stages', '各阶段')}>
                <Stages steps={data.run.timeline} events={data.ticket.events} />
              </Section>
              {mayOperate && <Content code={task_code} />}
            </div>
            <Particulars {...data} linked={mayOperate} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function headlineOf({ status, may_be_live }: RunExplanation): string {
  return {
    PENDING: t('It has not been sent yet', '还没有发送'),
    RUNNING: t('It is on its way, and not confirmed yet', '正在发送，尚未确认'),
    SUCCESS: t('It went out', '已确认发出'),
    FAILED: may_be_live
      ? t('It was sent, but nothing proves that it arrived', '已发送，但无法证明已送达')
      : t('It failed, and no reader has it', '发布失败，读者没有收到'),
    SKIPPED: t('It was skipped, and nothing was sent', '已跳过，没有发送任何内容'),
  }[status];
}

function Verdict({ run, ticket }: Both): ReactNode {
  const { status, proof, url, reason_code, cause, waiting_for, overdue, advice } = run;
  const isOpen = ticket.status === 'returned' || ticket.status === 'blocked';
  return (
    <div className="stack">
      <h2 className="heading">{headlineOf(run)}</h2>
      {proof && (
        <Notice tone="good">
          <p>{PROOFS[proof].means}</p>
          {url && <Outside href={url} />}
        </Notice>
      )}
      {waiting_for && (
        <Notice tone={overdue ? 'warn' : 'plain'}>
          <Waiting what={waiting_for} status={ticket.status} />
          {overdue && <p>{t(advice.join('\n'), '已超过预期的时间。如果不是在等审稿，请查看告警页，并告知运维。')}</p>}
        </Notice>
      )}
      {!proof && !waiting_for && (
        <Notice tone={status === 'FAILED' ? 'bad' : 'warn'}>
          <Cause code={reason_code} detail={cause} />
        </Notice>
      )}
      {isOpen && reason_code !== 'planned_skip' && (
        <p>
          <strong>{t('What to do: ', '怎么办：')}</strong>
          {nextStep({ run, ticket })}
        </p>
      )}
      <RunActions run={run} ticket={ticket} />
    </div>
  );
}

function nextStep({ run: { may_be_live, status, reason_code }, ticket: { events } }: Both): string {
  if (may_be_live)
    return t(
      'look on the platform. If the post is there, say that it arrived. If not, send it again.',
      '先到平台上查看。内容在，就点“已收到”；不在，就重新发送。',
    );
  const isAboutText =
    (status === 'FAILED' && events.at(-1)?.actor === 'generator') || reason_code?.startsWith('content_');
  return isAboutText
    ? t(
        'if you correct the schedule, backfill it or run it now, since this run keeps its old version. If the cause was elsewhere, send it again.',
        '这条记录沿用当时的计划。如果改了计划，请到计划页“补发”或“立即执行”；如果原因在别处，排除后重新发送。',
      )
    : t('mend the cause, then send it again.', '先排除原因，再重新发送。');
}

const AWAITED_IN_CHINESE: Partial<Record<TicketStatus, string>> = {
  dispatched: '正在等待内容写好，然后排队发送。',
  in_progress: '正在发往平台。',
  submitted: '正在等待平台的证明。',
};

function Waiting({ what, status }: { what: string; status: TicketStatus }): ReactNode {
  const review = /review:\S+$/.exec(what)?.[0];
  const silent = /^the (\S+) service/.exec(what)?.[1];
  const inChinese = silent ? `${silent} 服务没有响应，恢复后会自动继续。` : AWAITED_IN_CHINESE[status];
  if (!review) return <p>{t(`It waits for ${what}.`, inChinese ?? what)}</p>;
  return (
    <Link className="link" href={pathTo('reviews', review)}>
      {t('It waits for its review.', '正在等待审稿。')}
    </Link>
  );
}

function Particulars({ run, ticket, linked }: Both & { linked: boolean }): ReactNode {
  const link = (section: string, id: string, text: string = id): ReactNode => (
    <Link className="link" href={pathTo(section, id)}>
      {text}
    </Link>
  );
  return (
    <div className="card">
      <Facts
        of={[
          [WORDS.status, <Status of={run.status} />],
          [
            t('Proof', '证明'),
            run.proof ? (
              <Proof grade={run.proof} />
            ) : (
              run.status === 'FAILED' &&
              run.may_be_live && (
                <span className="badges">
                  {t('None', '无')} <MayBeLive />
                </span>
              )
            ),
          ],
          [t('Cause', '原因代码'), run.reason_code && <code>{run.reason_code}</code>],
          [WORDS.schedule, linked ? link('schedules', run.schedule) : run.schedule],
          [WORDS.channel, linked ? link('channels', run.channel) : run.channel],
          [t('Due', '计划时间'), <When at={run.due_at} />],
          [WORDS.owner, <Who id={ticket.requester} />],
          [t('Ticket', '工单'), link('tickets', run.task_code, t('Open', '查看'))],
          [t('Trace', '链路'), <Trace id={run.trace_id} />],
        ]}
      />
    </div>
  );
}

function Content({ code }: { code: string }): ReactNode {
  return (
    <Loaded from={useRead(getProvenance, { query: { task_code: code } })}>
      {({ content, passages, approval }) =>
        content && (
          <Section
            title={t('The post', '内容')}
            aside={approval && <small>{t(`Approved by ${approval.by}`, `由 ${approval.by} 审稿通过`)}</small>}
          >
            <div className="card">
              <PostPreview post={content.post} />
            </div>
            <Sources writing={content.writing} passages={passages} />
          </Section>
        )
      }
    </Loaded>
  );
}
