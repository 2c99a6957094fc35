import type { TicketAction } from '@countersign/contracts';

interface Move {
  readonly summary: string;
  /** The options that it cannot do without, as in a synopsis. */
  readonly needs?: string;
  readonly example?: string;
}

const REASON = '--reason TEXT';

/** Each is the command `task ACTION`. */
// prettier-ignore
export const MOVES: Readonly<Record<TicketAction, Move>> = {
  start: { summary: 'Begin work on a ticket' },
  submit: { summary: 'Hand in the work, with evidence', needs: '--evidence LINK', example: '--evidence https://example.com/pr/12 --file report.pdf' },
  accept: { summary: 'Accept submitted work, as its acceptor', example: '--seq 3' },
  return: { summary: 'Send submitted work back, with the reason', needs: REASON, example: "--reason '缺少周五的数据'" },
  block: { summary: 'Say that the work cannot go on, and why', needs: REASON, example: "--reason 'No access to the database'" },
  release: { summary: 'Put a ticket that you started back' },
  dispatch: { summary: 'Send out a draft or a blocked ticket', example: '--pool writers' },
  reassign: { summary: 'Change the executor, pool or acceptor', needs: `--executor ID ${REASON}`, example: "--executor wang --reason 'Li is away'" },
  amend: { summary: 'Change what a ticket asks for', needs: `--title TEXT ${REASON}`, example: "--due +2d --reason 'More time'" },
  cancel: { summary: 'Call a ticket off', needs: REASON, example: "--reason 'No longer needed'" },
  close: { summary: 'Archive an accepted ticket' },
};
