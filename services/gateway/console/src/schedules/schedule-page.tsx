import { Play } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import { newKey } from '@countersign/client';
import {
  deleteSchedule,
  getSchedule,
  listRuns,
  listSlots,
  pauseSchedule,
  resumeSchedule,
} from '@countersign/contracts';
import { triggerSchedule, type Schedule } from '@countersign/contracts';
import { pathTo, ticketPath, useIdInPath } from '../data/address.ts';
import { api, useList, useRead } from '../data/api.ts';
import { RunTable } from '../runs/run-table.tsx';
import { t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { ActButton } from '../ui/button.tsx';
import { DeleteButton, Modal } from '../ui/dialog.tsx';
import { Form } from '../ui/form.tsx';
import { Json, When, Who } from '../ui/marks.tsx';
import { Empty, Facts, Loaded, Page, Section } from '../ui/page.tsx';
import { List } from '../ui/table.tsx';
import { Backfill } from './backfill.tsx';
import { NextTime, SCHEDULES } from './schedule-list.tsx';

const RUN_NOW = t('Run now', '立即执行');

export function SchedulePage(): ReactNode {
  const id = useIdInPath();
  const reading = useRead(getSchedule, { params: { id } });
  return (
    <Page title={id} parent={SCHEDULES} actions={reading.data && <Actions schedule={reading.data} />}>
      <Loaded from={reading}>
        {(schedule) => (
          <div className="split">
            <div className="stack loose">
              <div className="stack">
                <h2 className="heading">{schedule.title}</h2>
                <Json of={schedule.template} />
              </div>
              {schedule.ticket ? <Tickets id={id} /> : <Runs id={id} />}
            </div>
            <Particulars schedule={schedule} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function NotYet(): ReactNode {
  return (
    <Empty icon={Play} title={t('It has not run yet', '还没有执行过')}>
      <p>{t('Wait for its time, or run it now.', '可以等它到期，也可以立即执行。')}</p>
    </Empty>
  );
}

function Runs({ id }: { id: string }): ReactNode {
  return (
    <Section title={t('Runs', '发布记录')}>
      <RunTable from={useList(listRuns, { query: { schedule: id, limit: 20 } })} empty={<NotYet />} />
    </Section>
  );
}

function Tickets({ id }: { id: string }): ReactNode {
  return (
    <Section title={t('Tickets', '工单')}>
      <List
        from={useList(listSlots, { params: { id }, query: { limit: 20 } })}
        empty={<NotYet />}
        keyOf={({ slot }) => slot}
        href={({ task_codes: [code = ''] }) => ticketPath(code)}
        columns={[
          [t('Ticket', '工单'), ({ task_codes }) => task_codes.join(), 'main'],
          [WORDS.time, ({ due_at }) => <When at={due_at} />],
        ]}
      />
    </Section>
  );
}

function Particulars({ schedule }: { schedule: Schedule }): ReactNode {
  const { description, description_zh, channels, agent, review, owner, ticket, version } = schedule;
  const links = (section: string, ids: readonly string[] = []): ReactNode =>
    ids.length > 0 && (
      <span className="badges">
        {ids.map((id) => (
          <Link key={id} className="link" href={pathTo(section, id)}>
            {id}
          </Link>
        ))}
      </span>
    );
  return (
    <div className="card">
      <Facts
        of={[
          [t('When', '时间'), t(description, description_zh)],
          [t('Next', '下一次'), <NextTime schedule={schedule} />],
          [t('Channels', '渠道'), links('channels', channels)],
          [WORDS.executor, ticket?.executor ?? ticket?.pool],
          [t('Model', '模型'), agent?.model],
          [t('Knowledge', '知识库'), links('knowledge', agent?.knowledge)],
          [t('Reviewers', '审稿人'), review?.reviewers.join(', ')],
          [WORDS.owner, <Who id={owner} />],
          [t('Version', '版本'), version],
        ]}
      />
    </div>
  );
}

function Actions({ schedule }: { schedule: Schedule }): ReactNode {
  const { id, enabled } = schedule;
  const params = { id };
  return (
    <>
      <Modal title={RUN_NOW} button={{ tone: 'primary' }}>
        {(close) => <Trigger schedule={schedule} close={close} />}
      </Modal>
      <Link className="button" href={pathTo('edit-schedule', id)} data-key="e">
        {WORDS.edit}
      </Link>
      <ActButton act={() => api.call(enabled ? pauseSchedule : resumeSchedule, { params })}>
        {enabled ? t('Pause', '暂停') : t('Resume', '恢复')}
      </ActButton>
      <Backfill id={id} />
      <DeleteButton
        what={id}
        effect={t('It fires no more. Its runs stay.', '它不会再触发，已有的发布记录会保留。')}
        send={() => api.call(deleteSchedule, { params }).then(() => navigate(SCHEDULES[0]))}
      />
    </>
  );
}

function Trigger({ schedule: { id, channels, review }, close }: { schedule: Schedule; close: () => void }): ReactNode {
  // One key for as long as the dialog is open, so that a second click after a lost answer fires nothing more.
  const [key] = useState(newKey);
  const where = channels.join(', ');
  const effect = review
    ? t(
        `This writes a post for ${where}, which goes out once it is approved.`,
        `将为 ${where} 生成内容，审稿通过后发出。`,
      )
    : t(`This posts on ${where}, for real.`, `将真的发布到 ${where}。`);
  return (
    <Form submit={RUN_NOW} send={() => api.call(triggerSchedule, { params: { id }, body: { key } }).then(close)}>
      <p>{where ? effect : t('This opens its ticket.', '将立即创建一张工单。')}</p>
    </Form>
  );
}
