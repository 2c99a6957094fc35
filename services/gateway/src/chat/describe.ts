import type {
  ChatLanguage,
  CommandError,
  EvidenceItem,
  Page,
  Ticket,
  TicketEvent,
  TicketWithEvents,
} from '@countersign/contracts';
import { WORDS } from './words.ts';

/** Together they keep a card under Feishu's 30 KB, at four bytes a character. */
const CHARS_MAX = { title: 120, description: 3500, criteria: 600, evidence: 1200, reason: 500, listed: 60 };

function shorten(text: string, charsMax: number, mark = '…'): string {
  const clean = text.replace(/[^\P{Cc}\n]/gu, ' ');
  return clean.length > charsMax ? clean.slice(0, charsMax).toWellFormed() + mark : clean;
}

export const headline = ({ task_code, title }: Ticket): string => `${task_code} ${shorten(title, CHARS_MAX.title)}`;

/** The state, and whose move it is. */
export function standing({ status, owner_id }: Ticket, language: ChatLanguage): string {
  const words = WORDS[language];
  return [words.status[status], owner_id && words.moveOf(owner_id)].filter(Boolean).join(' · ');
}

/** The submission that is being judged, or was judged last. */
export function submissionOf({ events, status }: TicketWithEvents): TicketEvent | undefined {
  if (!['submitted', 'returned', 'accepted', 'closed'].includes(status)) return undefined;
  return events.findLast(({ action }) => action === 'submit');
}

/** A ticket as paragraphs of plain text, the most needed first. */
export function paragraphsOf(ticket: TicketWithEvents, language: ChatLanguage): string[] {
  const { label, colon, cut, emptyPool } = WORDS[language];
  const field = (name: keyof typeof label, value: string | null | undefined, charsMax = 200): string =>
    value ? label[name] + colon + shorten(value, charsMax, cut(ticket.task_code)) : '';
  const submission = submissionOf(ticket);
  const evidence = [submission?.evidence_ref, ...(submission?.evidence ?? []).map(describeEvidence)];
  const parties = [
    field('requester', ticket.requester),
    field('executor', ticket.executor) || field('pool', ticket.pool),
    field('acceptor', ticket.acceptor),
  ];
  return [
    standing(ticket, language),
    ticket.pool_is_empty ? emptyPool : '',
    field('reason', ticket.events.findLast((event) => event.from_status !== event.to_status)?.reason, CHARS_MAX.reason),
    field('evidence', evidence.filter(Boolean).join('\n'), CHARS_MAX.evidence),
    field('criteria', [ticket.criteria ?? []].flat().join('\n'), CHARS_MAX.criteria),
    parties.filter(Boolean).join(' · '),
    field('due', ticket.due_at && `${ticket.due_at.slice(0, 16).replace('T', ' ')} UTC`),
    field('waiting', ticket.waiting_on.join(', ')),
    shorten(ticket.description ?? '', CHARS_MAX.description, cut(ticket.task_code)),
  ].filter(Boolean);
}

function describeEvidence(item: EvidenceItem): string {
  const note = item.note ? ` (${item.note})` : '';
  if (item.kind === 'link') return item.url + note;
  if (item.kind === 'command') return `$ ${item.command} → exit ${item.exit_code}${note}`;
  return `${item.name}, SHA-256 ${item.sha256.slice(0, 12)}${note}`;
}

/** Tickets, grouped by whose move it is. */
export function describeList({ items, next_cursor }: Page<Ticket>, language: ChatLanguage): string {
  const words = WORDS[language];
  const groups = new Map<string, string[]>();
  for (const { task_code, title, status, owner_id, pool } of items) {
    const heading = owner_id ? words.moveOf(owner_id) : words.label.pool + words.colon + (pool ?? '');
    const line = `${task_code} [${words.status[status]}] ${shorten(title.replaceAll('\n', ' '), CHARS_MAX.listed)}`;
    groups.set(heading, [...(groups.get(heading) ?? []), line]);
  }
  const sections = Array.from(groups, ([heading, lines]) => [heading, ...lines].join('\n'));
  return [...sections, ...(next_cursor ? [words.more] : [])].join('\n\n') || words.nothingOpen;
}

export function describeRefusal({ code, message }: CommandError, language: ChatLanguage, ticket?: Ticket): string {
  const words = WORDS[language];
  if (!ticket) return words.refusal[code] ?? words.refused(message);
  if (code === 'stale_seq') return words.stale(ticket.task_code);
  const known = words.refusal[code];
  return known ? `${known} (${ticket.task_code} ${standing(ticket, language)})` : words.refused(message);
}
