import type { ReactNode } from 'react';
import type { Ticket, TicketStatus } from '@countersign/contracts';
import { REVIEW_CODE_PREFIX } from '@countersign/contracts';
import { ticketPath } from '../data/address.ts';
import type { Listing } from '../data/api.ts';
import { formatTime } from '../text/format.ts';
import { t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { Badge, Badges, Status, When, Who } from '../ui/marks.tsx';
import { List, type Column } from '../ui/table.tsx';

const NEXT_MOVES: Partial<Record<TicketStatus, string>> = {
  draft: t('Dispatch it', '待派单'),
  dispatched: t('Start it', '待开始'),
  in_progress: t('Submit it', '待提交'),
  submitted: t('Accept or return it', '待验收'),
  returned: t('Rework it', '待返工'),
  blocked: t('Unblock it', '待解除阻塞'),
};

function nextMove({ kind, task_code, status }: Ticket): string | undefined {
  if (kind === 'run') return t('See why it failed', '查看失败原因');
  if (!task_code.startsWith(REVIEW_CODE_PREFIX)) return NEXT_MOVES[status];
  return status === 'submitted' ? t('Review it', '待审稿') : t('Edit it', '待改稿');
}

export function Deadline({ ticket: { due_at, owner_id, kind } }: { ticket: Ticket }): ReactNode {
  if (!due_at || !owner_id || kind === 'run') return null;
  const day = formatTime(due_at, 'day');
  const isOver = Date.parse(due_at) < Date.now();
  return (
    <Badge tone={isOver ? 'bad' : 'plain'} title={formatTime(due_at, 'exact')}>
      {isOver ? t(`Overdue ${day}`, `${day} 已逾期`) : t(`Due ${day}`, `${day} 截止`)}
    </Badge>
  );
}

/** With `mine`, it names the move that is wanted instead of who has it. */
export function TicketTable({
  from,
  empty,
  mine,
}: {
  from: Listing<Ticket>;
  empty: ReactNode;
  mine?: boolean;
}): ReactNode {
  const columns: Column<Ticket>[] = [
    [
      WORDS.status,
      ({ kind, status }) => <Status of={mine && kind === 'run' && status === 'returned' ? 'FAILED' : status} />,
    ],
    [t('Code', '编号'), ({ task_code }) => <code title={task_code}>{task_code}</code>, 'minor'],
    [
      WORDS.title,
      (ticket) => (
        <>
          <span>{ticket.title}</span>
          <Deadline ticket={ticket} />
          {!mine && <Badges of={ticket.labels.slice(0, 3)} />}
        </>
      ),
      'main',
    ],
    mine
      ? [t('Next', '下一步'), nextMove]
      : [
          t('Whose move', '轮到谁'),
          ({ owner_id, pool, status }) =>
            owner_id ? <Who id={owner_id} /> : status === 'dispatched' && <Badge>{pool}</Badge>,
        ],
    [WORDS.updated, ({ updated_at }) => <When at={updated_at} ago />],
  ];
  return (
    <List
      from={from}
      empty={empty}
      columns={columns}
      keyOf={(row) => row.task_code}
      href={(row) => ticketPath(row.task_code, row.status)}
    />
  );
}
