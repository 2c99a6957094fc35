import type { Comment, EvidenceItem, TicketEvent, TicketWithEvents } from '@countersign/contracts';
import { cell, fields, indented } from '../frame/output.ts';
import { shellWord } from '../stack/shell.ts';
import { emptyPoolWarning } from './empty-pool.ts';
import { MOVES } from './moves.ts';

export function evidenceLines({ evidence, evidence_ref }: TicketEvent): string[] {
  const items = (evidence ?? []).map((item) => evidenceLine(item) + (item.note ? ` (${item.note})` : ''));
  // With items, the ledger may have made `evidence_ref` from the first of them.
  const isRepeat = evidence?.some(
    (item) => evidence_ref === (item.kind === 'link' ? item.url : `sha256:${item.sha256}`),
  );
  return evidence_ref && !isRepeat ? [evidence_ref, ...items] : items;
}

function evidenceLine(item: EvidenceItem): string {
  if (item.kind === 'link') return item.url;
  if (item.kind !== 'command') return `${item.name} sha256:${item.sha256}`;
  return `$ ${item.command} (exit ${item.exit_code}) sha256:${item.sha256}${item.excerpt ? `\n${item.excerpt.trimEnd()}` : ''}`;
}

export function criteriaLines({ criteria }: TicketWithEvents): string {
  return Array.isArray(criteria) ? criteria.map((one) => `- ${one}`).join('\n') : (criteria ?? '');
}

/** A ticket for a person to read: what is asked, what has happened, and what they can do now. */
export function describeTicket(ticket: TicketWithEvents, comments: readonly Comment[]): string {
  const { task_code, title, status, owner_id, seq, description, events, next_moves } = ticket;
  const { requester, executor, pool, acceptor, due_at, priority, labels, waiting_on, lease_expires_at } = ticket;
  const history = [
    ...events.map((event) => ({
      at: event.created_at,
      head: `#${event.seq} ${event.action} by ${event.actor}${event.via ? ` via ${event.via}` : ''}`,
      lines: [...(event.reason ? [event.reason] : []), ...evidenceLines(event)],
    })),
    ...comments.map(({ created_at, actor, text }) => ({ at: created_at, head: `comment by ${actor}`, lines: [text] })),
  ].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  const moves = next_moves.map((action) => {
    const [code, options] = [shellWord(task_code), `--seq ${seq} ${MOVES[action].needs ?? ''}`.trimEnd()];
    // A code that starts with a dash would be read as an option.
    return `  countersign task ${action} ${task_code.startsWith('-') ? `${options} -- ${code}` : `${code} ${options}`}`;
  });
  return [
    `${task_code}  ${cell(title)}\n${status}${owner_id ? `; the move is with ${owner_id}` : ''}`,
    emptyPoolWarning(ticket),
    fields({
      requester,
      executor,
      pool,
      acceptor,
      due_at,
      priority: priority || null,
      labels,
      waiting_on,
      lease_expires_at,
    }),
    description && indented(description),
    ticket.criteria?.length && `Criteria:\n${indented(criteriaLines(ticket))}`,
    history
      .flatMap(({ at, head, lines }) => [`${cell(at)}  ${head}`, ...lines.map((line) => indented(line, '    '))])
      .join('\n'),
    moves.length > 0 && `Your moves:\n${moves.join('\n')}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
