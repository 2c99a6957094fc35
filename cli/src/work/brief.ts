import type { Comment, TicketEvent, TicketWithEvents } from '@countersign/contracts';
import { criteriaLines, evidenceLines } from '../task/describe.ts';

export const lastOf = ({ events }: TicketWithEvents, action: string): TicketEvent | undefined =>
  events.findLast((event) => event.action === action);

/** The ticket as Markdown, for the command's standard input. */
export function briefOf(ticket: TicketWithEvents, comments: readonly Comment[], closing: string): string {
  const [returned, submitted] = [lastOf(ticket, 'return'), lastOf(ticket, 'submit')];
  const sections = {
    'Acceptance criteria': criteriaLines(ticket),
    Due: ticket.due_at,
    [`Returned by ${returned?.actor}`]: returned?.reason,
    [`Last submitted by ${submitted?.actor}`]:
      submitted && [submitted.reason ?? [], evidenceLines(submitted)].flat().join('\n'),
    Comments: comments.map(({ actor, text }) => `${actor}: ${text}`).join('\n\n'),
    'How to answer': closing,
  };
  const filled = Object.entries(sections).flatMap(([heading, text]) => (text ? [`## ${heading}`, text] : []));
  return `${[`# ${ticket.task_code}: ${ticket.title}`, ticket.description, ...filled].filter(Boolean).join('\n\n')}\n`;
}
