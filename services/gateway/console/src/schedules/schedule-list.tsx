import { CalendarClock, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { listSchedules, type Schedule } from '@countersign/contracts';
import { pathTo } from '../data/address.ts';
import { useList } from '../data/api.ts';
import { t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { Badge, Badges, When, Who } from '../ui/marks.tsx';
import { Empty, Page, type Place } from '../ui/page.tsx';
import { List } from '../ui/table.tsx';
import { ExportPosts, ImportPosts } from './calendar-files.tsx';

export const SCHEDULES: Place = ['/schedules', t('Schedules', '定时计划')];
const TABS: Place[] = [
  ['/schedules', t('List', '列表')],
  ['/calendar', t('Calendar', '日历')],
];
const CHANNELS_SHOWN = 3;

function NewSchedule(): ReactNode {
  return (
    <Link href="/new-schedule" className="button primary" data-key="c">
      <Plus /> {t('New schedule', '新建计划')}
    </Link>
  );
}

export function SchedulesPage({ children }: { children: ReactNode }): ReactNode {
  const actions = (
    <>
      <ImportPosts />
      <ExportPosts />
      <NewSchedule />
    </>
  );
  return (
    <Page title={SCHEDULES[1]} tabs={TABS} actions={actions}>
      {children}
    </Page>
  );
}

export function NextTime({ schedule: { enabled, next_due_at } }: { schedule: Schedule }): ReactNode {
  if (!enabled) return <Badge tone="warn">{t('Paused', '已暂停')}</Badge>;
  return next_due_at ? <When at={next_due_at} /> : <Badge>{t('Ended', '已结束')}</Badge>;
}

function targetsOf({ channels }: Schedule): string[] {
  if (channels.length === 0) return [t('Opens a ticket', '创建工单')];
  const rest = channels.length - CHANNELS_SHOWN;
  return [...channels.slice(0, CHANNELS_SHOWN), ...(rest > 0 ? [`+${rest}`] : [])];
}

export function ScheduleList(): ReactNode {
  return (
    <SchedulesPage>
      <List
        from={useList(listSchedules, { query: { limit: 100 } })}
        keyOf={({ id }) => id}
        href={({ id }) => pathTo('schedules', id)}
        empty={
          <Empty icon={CalendarClock} title={t('No schedules yet', '还没有定时计划')}>
            <p>
              {t(
                'A schedule says when to post, what, and on which channels.',
                '定时计划规定何时发、发什么、发到哪些渠道。',
              )}
            </p>
            <NewSchedule />
          </Empty>
        }
        columns={[
          [
            WORDS.schedule,
            ({ id, title, literal, agent, review }) => (
              <>
                <span>{id}</span>
                {literal && <span className="muted">{title}</span>}
                {agent && <Badge tone="accent">AI</Badge>}
                {review && <Badge>{t('With review', '需审稿')}</Badge>}
              </>
            ),
            'main',
          ],
          [
            t('When', '时间'),
            ({ description, description_zh }) => <span className="muted">{t(description, description_zh)}</span>,
            'wrap',
          ],
          [t('Channels', '渠道'), (schedule) => <Badges of={targetsOf(schedule)} />],
          [WORDS.owner, ({ owner }) => <Who id={owner} />, 'minor'],
          [t('Next', '下一次'), (schedule) => <NextTime schedule={schedule} />],
        ]}
      />
    </SchedulesPage>
  );
}
