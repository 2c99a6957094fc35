import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { getTask, listTasks, type TicketWithEvents } from '@countersign/contracts';
import { pathTo, ticketPath, useIdInPath, withQuery } from '../data/address.ts';
import { useRead } from '../data/api.ts';
import { saveFile } from '../data/files.ts';
import { t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { Button } from '../ui/button.tsx';
import { Badge, Status, Text, Trace, When, Who } from '../ui/marks.tsx';
import { Facts, Loaded, Notice, Page } from '../ui/page.tsx';
import { Criteria, Moves } from './moves.tsx';
import { TICKETS } from './tabs.ts';
import { Timeline } from './timeline.tsx';
import { VerifyTicket } from './verify-ticket.tsx';

const EMPTY_POOL = t(
  'Nobody in its pool can start it. Reassign it if the name is mistyped, or have an admin add a member.',
  '任务池里没有人能认领。名称写错了请改派，否则请管理员添加成员。',
);

export function TicketPage(): ReactNode {
  const task_code = useIdInPath();
  const reading = useRead(getTask, { params: { task_code } });
  return (
    <Page title={task_code} parent={TICKETS}>
      <Loaded from={reading}>
        {(ticket) => (
          <div className="split">
            <div className="stack loose">
              <div className="stack">
                <h2 className="heading">{ticket.title}</h2>
                {ticket.pool_is_empty && <Notice tone="warn">{EMPTY_POOL}</Notice>}
                {ticket.description && <Text>{ticket.description}</Text>}
                <Criteria of={ticket.criteria} />
                <Next ticket={ticket} />
              </div>
              <Timeline ticket={ticket} />
            </div>
            <Particulars ticket={ticket} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function Next({ ticket }: { ticket: TicketWithEvents }): ReactNode {
  const { task_code, status, kind } = ticket;
  const ownPage = ticketPath(task_code, status);
  if (ownPage === pathTo('tickets', task_code)) return <Moves ticket={ticket} />;
  return (
    <div className="actions">
      <Link href={ownPage} className="button primary">
        {kind === 'run' ? t('Open the run', '查看发布记录') : t('Open the review', '去审稿')}
      </Link>
    </div>
  );
}

function Particulars({ ticket }: { ticket: TicketWithEvents }): ReactNode {
  const { task_code, owner_id, executor, labels, blocked_by, waiting_on, due_at, lease_expires_at } = ticket;
  const dependents = useRead(listTasks, { query: { blocked_by: task_code } }).data?.items ?? [];
  const { next_moves: _moves, waiting_on: _waiting, pool_is_empty: _empty, ...record } = ticket;
  const labelLinks = labels.map((label) => (
    <Link key={label} href={withQuery('/tickets', { label })}>
      <Badge>{label}</Badge>
    </Link>
  ));
  return (
    <div className="card stack">
      <Facts
        of={[
          [WORDS.status, <Status of={ticket.status} />],
          [t('Whose move', '轮到谁'), owner_id && <Who id={owner_id} />],
          [WORDS.requester, <Who id={ticket.requester} />],
          [WORDS.executor, executor && <Who id={executor} />],
          [WORDS.pool, ticket.pool],
          [WORDS.acceptor, <Who id={ticket.acceptor} />],
          [WORDS.due, due_at && <When at={due_at} />],
          [t('Lease ends', '租约到期'), lease_expires_at && <When at={lease_expires_at} />],
          [t('Priority', '优先级'), ticket.priority || null],
          [t('Labels', '标签'), labels.length > 0 && <span className="badges">{labelLinks}</span>],
          [t('Depends on', '依赖'), blocked_by.length > 0 && <Codes codes={blocked_by} waiting={waiting_on} />],
          [t('Holds up', '被依赖'), dependents.length > 0 && <Codes codes={dependents.map((one) => one.task_code)} />],
          [t('Trace', '链路'), <Trace id={ticket.trace_id} />],
        ]}
      />
      <div className="actions">
        <VerifyTicket code={task_code} />
        <Button onClick={() => saveFile(`${task_code}.json`, JSON.stringify(record, null, 2))}>
          {t('Export', '导出')}
        </Button>
      </div>
    </div>
  );
}

function Codes({ codes, waiting = [] }: { codes: string[]; waiting?: string[] }): ReactNode {
  return codes.map((code) => (
    <div key={code}>
      <Link className="link" href={ticketPath(code)}>
        {code}
      </Link>{' '}
      {waiting.includes(code) && <Badge tone="warn">{t('Not accepted', '未验收')}</Badge>}
    </div>
  ));
}
