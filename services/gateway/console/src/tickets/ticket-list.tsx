import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { z } from 'zod';
import { listTasks, taskFilter, type TicketStatus } from '@countersign/contracts';
import { ticketPath, useFilters } from '../data/address.ts';
import { useList } from '../data/api.ts';
import { useActorIds } from '../data/choices.ts';
import { t } from '../text/language.ts';
import { TICKET_STATUSES, WORDS } from '../text/words.ts';
import { Filter, FilterChip, SearchFilter, Segments } from '../ui/filters.tsx';
import { Status, When, Who } from '../ui/marks.tsx';
import { Empty, Loaded, Page } from '../ui/page.tsx';
import { More } from '../ui/table.tsx';
import { NewTicket } from './new-ticket.tsx';
import { TICKETS, useTicketTabs } from './tabs.ts';
import { ExportTickets, ImportTickets } from './ticket-files.tsx';
import { Deadline, TicketTable } from './ticket-table.tsx';

type TaskFilter = z.input<typeof taskFilter>;

const LANES: TicketStatus[] = ['dispatched', 'in_progress', 'submitted', 'returned', 'blocked', 'accepted'];
const VIEWS = { all: t('All', '全部'), open: t('Open', '未完成'), overdue: t('Overdue', '已逾期') };

/** The address holds the API's own filters. The service refuses a wrong value, and says why. */
function useTaskFilter(): TaskFilter {
  const [{ view, ...filters }] = useFilters();
  const known = Object.entries(filters).filter(([name]) => name in taskFilter.shape);
  return { ...Object.fromEntries(known), ...((view === 'open' || view === 'overdue') && { [view]: true }) };
}

function TicketsPage({ byStatus, children }: { byStatus?: boolean; children: ReactNode }): ReactNode {
  const { all, pools } = useActorIds();
  const actions = (
    <>
      <ImportTickets />
      <ExportTickets filter={useTaskFilter()} />
      <NewTicket />
    </>
  );
  return (
    <Page title={TICKETS[1]} tabs={useTicketTabs()} actions={actions}>
      <div className="filters">
        <SearchFilter label={t('Search tickets', '搜索工单')} />
        <Segments name="view" label={t('Show', '显示')} options={VIEWS} />
        {byStatus && <Filter name="status" label={WORDS.status} options={TICKET_STATUSES} />}
        <Filter name="owner" label={t('Whose move', '轮到谁')} options={all} />
        <Filter name="executor" label={WORDS.executor} options={all} />
        <Filter name="requester" label={WORDS.requester} options={all} />
        {pools.length > 0 && <Filter name="pool" label={WORDS.pool} options={pools} />}
        <FilterChip name="label" text={(label) => t(`Label: ${label}`, `标签：${label}`)} />
      </div>
      {children}
    </Page>
  );
}

export function TicketList(): ReactNode {
  const filter = useTaskFilter();
  const tickets = useList(listTasks, { query: filter });
  const empty =
    Object.keys(filter).length > 0 ? (
      <Empty icon={ListChecks} title={t('No ticket matches.', '没有符合条件的工单。')} />
    ) : (
      <Empty icon={ListChecks} title={t('No tickets yet', '还没有工单')}>
        <p>
          {t(
            'A ticket has an executor, who submits evidence, and someone else, who accepts it.',
            '每张工单由执行人提交证据，再由另一个人验收。',
          )}
        </p>
        <NewTicket />
      </Empty>
    );
  return (
    <TicketsPage byStatus>
      <TicketTable from={tickets} empty={empty} />
    </TicketsPage>
  );
}

export function TicketBoard(): ReactNode {
  const filter = useTaskFilter();
  return (
    <TicketsPage>
      <div className="board">
        {LANES.map((status) => (
          <Lane key={status} status={status} filter={filter} />
        ))}
      </div>
    </TicketsPage>
  );
}

function Lane({ status, filter }: { status: TicketStatus; filter: TaskFilter }): ReactNode {
  const tickets = useList(listTasks, { query: { ...filter, status, limit: 20 } });
  return (
    <section className="lane">
      <h2>
        <Status of={status} />{' '}
        <span className="muted">
          {tickets.data?.length}
          {tickets.more && '+'}
        </span>
      </h2>
      <Loaded from={tickets}>
        {(rows) =>
          rows.map((ticket) => (
            <Link key={ticket.task_code} href={ticketPath(ticket.task_code, status)} className="card" data-row>
              <code className="clip">{ticket.task_code}</code>
              <span>{ticket.title}</span>
              <small>
                <Who id={ticket.owner_id ?? ticket.executor} /> <When at={ticket.updated_at} ago />{' '}
                <Deadline ticket={ticket} />
              </small>
            </Link>
          ))
        }
      </Loaded>
      <More from={tickets} />
    </section>
  );
}
