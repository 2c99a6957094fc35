import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { listChannels, listRuns, listSchedules } from '@countersign/contracts';
import { pathTo } from '../data/address.ts';
import { useRead } from '../data/api.ts';
import { t } from '../text/language.ts';
import { StatusIcon } from '../ui/marks.tsx';
import { Section } from '../ui/page.tsx';

/** Shown until a post has been confirmed. */
export function FirstSteps(): ReactNode {
  const enabled = useRead(listRuns, { query: { status: 'SUCCESS', limit: 1 } }).data?.items.length === 0;
  const channel = useRead(listChannels, { query: { limit: 1 } }, { enabled }).data?.items[0];
  const schedule = useRead(listSchedules, { query: { limit: 1 } }, { enabled }).data?.items[0];
  if (!enabled) return null;
  const steps = [
    {
      isDone: channel !== undefined,
      href: '/new-channel',
      title: t('Connect a channel', '接入一个渠道'),
      text: t('It is checked live before it is saved.', '保存之前会先实际检查一遍。'),
    },
    {
      isDone: schedule !== undefined,
      href: '/new-schedule',
      title: t('Write a schedule', '写一个定时计划'),
      text: t('Say when and what, and try it without sending.', '定好时间和内容，先试运行，不会真的发送。'),
    },
    {
      isDone: false,
      href: schedule ? pathTo('schedules', schedule.id) : '/schedules',
      title: t('Run it now', '立即执行一次'),
      text: t("It succeeds only on the platform's proof.", '拿到平台的证明，才算成功。'),
    },
  ];
  return (
    <Section title={t('Three steps to your first confirmed post', '三步发出第一条经确认的内容')}>
      <ol className="steps">
        {steps.map(({ isDone, href, title, text }) => (
          <li key={title}>
            <Link href={href} className="card">
              <strong className="status">
                <StatusIcon of={isDone ? 'SUCCESS' : 'PENDING'} /> {title}
                {isDone && <span className="unseen">{t('(done)', '（已完成）')}</span>}
              </strong>
              <span className="muted">{text}</span>
            </Link>
          </li>
        ))}
      </ol>
    </Section>
  );
}
