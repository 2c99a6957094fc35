import { causeInChinese, refusalInChinese, TICKET_STATUS_PHRASES } from '@countersign/contracts';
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
  return [TICKET_STATUS_PHRASES[status][language], owner_id && WORDS[language].moveOf(owner_id)]
    .filter(Boolean)
    .join(' · ');
}

/** The submission that is being judged, or was judged last. */
export function submissionOf({ events, status }: TicketWithEvents): TicketEvent | undefined {
  if (!['submitted', 'returned', 'accepted', 'closed'].includes(status)) return undefined;
  return events.findLast(({ action }) => action === 'submit');
}

/** A ticket as paragraphs of plain text, the most needed first. */
export function paragraphsOf(ticket: TicketWithEvents, language: ChatLanguage, timezone: string | undefined): string[] {
  const { label, colon, cut, emptyPool } = WORDS[language];
  const field = (name: keyof typeof label, value: string | null | undefined, charsMax = 200): string =>
    value ? label[name] + colon + shorten(value, charsMax, cut(ticket.task_code)) : '';
  const { reason, facts } = ticket.events.findLast((event) => event.from_status !== event.to_status) ?? {};
  const cause = language === 'zh' && causeInChinese(facts?.reason_code);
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
    field('reason', [cause, reason].filter(Boolean).join('\n'), CHARS_MAX.reason),
    field('evidence', evidence.filter(Boolean).join('\n'), CHARS_MAX.evidence),
    field('criteria', [ticket.criteria ?? []].flat().join('\n'), CHARS_MAX.criteria),
    parties.filter(Boolean).join(' · '),
    field('due', ticket.due_at && clockTime(ticket.due_at, timezone)),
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
    const line = `${task_code} [${TICKET_STATUS_PHRASES[status][language]}] ${shorten(title.replaceAll('\n', ' '), CHARS_MAX.listed)}`;
    groups.set(heading, [...(groups.get(heading) ?? []), line]);
  }
  const sections = Array.from(groups, ([heading, lines]) => [heading, ...lines].join('\n'));
  return [...sections, ...(next_cursor ? [words.more] : [])].join('\n\n');
}

/** Where the ticket's state explains a refusal, that takes the place of the ledger's English. */
const EXPLAINED_BY_STATE = ['not_independent', 'not_your_move', 'wrong_state', 'waiting_on_others'];

export function describeRefusal(error: CommandError, language: ChatLanguage, ticket?: Ticket): string {
  const { code } = error;
  const words = WORDS[language];
  if (!ticket) return words.refusal[code] ?? words.refused(error);
  if (code === 'stale_seq') return words.stale(ticket.task_code);
  const gist =
    words.refusal[code] ?? (language === 'zh' && EXPLAINED_BY_STATE.includes(code) && refusalInChinese(code));
  return gist ? `${gist} (${ticket.task_code} ${standing(ticket, language)})` : words.refused(error);
}

/** Such as "2027-01-05 09:00 GMT+8". Both platforms are China's, so that is the zone unless the bot names one. */
function clockTime(at: string, timeZone: string = 'Asia/Shanghai'): string {
  const format = (options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
    new Intl.DateTimeFormat('sv-SE', { timeZone, ...options });
  const zone = format({ timeZoneName: 'shortOffset' }).formatToParts(new Date(at)).at(-1)?.value;
  return `${format({ dateStyle: 'short', timeStyle: 'short' }).format(new Date(at))} ${zone}`;
}
