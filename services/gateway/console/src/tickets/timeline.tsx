import { Ban, MessageSquare } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { listComments, listRefusals } from '@countersign/contracts';
import type { Comment, RefusedAttempt, TicketEvent, TicketFields, TicketWithEvents } from '@countersign/contracts';
import { api, useList } from '../data/api.ts';
import { formatTime } from '../text/format.ts';
import { t } from '../text/language.ts';
import { explainRefusal } from '../text/refusals.ts';
import { ACTIONS, WORDS } from '../text/words.ts';
import { Field } from '../ui/fields.tsx';
import { Form } from '../ui/form.tsx';
import { StatusIcon, Text, When } from '../ui/marks.tsx';
import { Failure, Section } from '../ui/page.tsx';
import { More } from '../ui/table.tsx';
import { Evidence } from './evidence.tsx';

const FIELD_NAMES: Partial<Record<keyof TicketFields, string>> = {
  title: WORDS.title,
  description: t('Description', '说明'),
  criteria: t('Criteria', '验收标准'),
  due_at: WORDS.due,
  labels: t('Labels', '标签'),
  priority: t('Priority', '优先级'),
  blocked_by: t('Depends on', '依赖的工单'),
  executor: WORDS.executor,
  acceptor: WORDS.acceptor,
  pool: WORDS.pool,
};

/** Events, comments and refused attempts, in order of time. */
export function Timeline({ ticket: { task_code, events } }: { ticket: TicketWithEvents }): ReactNode {
  const comments = useList(listComments, { params: { task_code }, query: { limit: 200 } });
  const refusals = useList(listRefusals, { query: { task_code, limit: 50 } });
  const [sent, setSent] = useState(0);
  const entries = [
    ...events.map((event) => ({ at: event.created_at, node: <EventEntry key={event.seq} event={event} /> })),
    ...(comments.data ?? []).map((one) => ({
      at: one.created_at,
      node: <CommentEntry key={`c ${one.actor} ${one.comment_id}`} comment={one} />,
    })),
    ...(refusals.data ?? []).map((one) => ({
      at: one.created_at,
      node: <RefusalEntry key={`r ${one.actor} ${one.receipt_id}`} attempt={one} />,
    })),
  ].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));

  return (
    <Section title={t('Activity', '动态')}>
      <Failure error={comments.error ?? refusals.error} />
      <ol className="timeline">{entries.map(({ node }) => node)}</ol>
      <More from={comments.more ? comments : refusals} />
      <Form<{ text: string }>
        key={sent}
        tone="quiet"
        submit={t('Comment', '发表评论')}
        send={({ text }) => api.comment(task_code, text).then(() => setSent(sent + 1))}
      >
        <Field name="text" kind="prose" rows={2} label={t('Add a comment', '添加评论')} required />
      </Form>
    </Section>
  );
}

interface EntryProps {
  icon: ReactNode;
  who: string;
  did: string;
  at: string;
  children?: ReactNode;
}

export function Entry({ icon, who, did, at, children }: EntryProps): ReactNode {
  return (
    <li>
      {icon}
      <div className="stack">
        <header>
          <strong>{who}</strong> <span className="muted">{did}</span> <When at={at} />
        </header>
        {children}
      </div>
    </li>
  );
}

function EventEntry({ event }: { event: TicketEvent }): ReactNode {
  const { actor, via, action, to_status, reason, changes, seq, created_at } = event;
  const verb = to_status === 'draft' && seq === 1 ? t('drafted it', '创建了草稿') : ACTIONS[action].did;
  const changed = seq > 1 && action !== 'start' ? Object.entries(changes ?? {}) : [];
  return (
    <Entry
      icon={<StatusIcon of={to_status} />}
      who={actor}
      did={via ? t(`${verb}, via ${via}`, `${verb}（经由 ${via}）`) : verb}
      at={created_at}
    >
      {reason && <Text>{reason}</Text>}
      {changed.map(([name, value]) => (
        <small key={name} className="text">
          {FIELD_NAMES[name as keyof TicketFields] ?? name} → {showChange(name, value)}
        </small>
      ))}
      <Evidence of={event} />
    </Entry>
  );
}

function showChange(name: string, value: unknown): string {
  if (typeof value === 'string' && value) return name === 'due_at' ? formatTime(value) : value;
  if (Array.isArray(value)) return value.join(', ') || '–';
  return value === null || value === '' ? '–' : JSON.stringify(value);
}

function CommentEntry({ comment: { actor, text, created_at } }: { comment: Comment }): ReactNode {
  return (
    <Entry icon={<MessageSquare className="muted" />} who={actor} did={t('commented', '发表了评论')} at={created_at}>
      <Text>{text}</Text>
    </Entry>
  );
}

function RefusalEntry({ attempt }: { attempt: RefusedAttempt }): ReactNode {
  const { actor, action, created_at } = attempt;
  const did = t(`tried to ${action} it, and was refused`, `尝试“${ACTIONS[action].do}”，被拒绝`);
  return (
    <Entry icon={<Ban className="muted" />} who={actor} did={did} at={created_at}>
      <small className="text">{explainRefusal(attempt)}</small>
    </Entry>
  );
}
