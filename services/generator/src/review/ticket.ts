import {
  REVIEW_CODE_PREFIX,
  storable,
  type Command,
  type SourcePassage,
  type TicketWithEvents,
} from '@countersign/contracts';
import type { RevisionRow, Slot, SlotId } from '../tables.ts';

const TITLE_CHARS_MAX = 500;
/** Of a description's 20,000. */
const TEXTS_CHARS_MAX = 16_000;
const SOURCES_CHARS_MAX = 3000;

export function reviewCode({ schedule, slot, revision }: SlotId & { revision: number }): string {
  return `${REVIEW_CODE_PREFIX}${schedule}:${slot}:${revision}`;
}

export function contentPath({ schedule, slot }: SlotId): string {
  return `/v1/content/${schedule}/${slot}`;
}

/** Opens and submits a revision's ticket. An editor is its executor, so the ledger never lets them accept it. */
export function openingCommands(
  revision: RevisionRow,
  { due_at, not_after, traceparent }: Slot,
  reviewer: string,
  sources: readonly SourcePassage[],
): Command[] {
  const actor = revision.editor ?? undefined;
  const ticket = { task_code: reviewCode(revision), traceparent };
  return [
    {
      type: 'dispatch',
      ...ticket,
      title: storable(revision.content.texts[0]?.post.title ?? '', TITLE_CHARS_MAX),
      description: describe(revision, sources),
      labels: ['review'],
      due_at: (revision.created_at < due_at ? due_at : not_after).toISOString(),
      executor: actor ?? 'generator',
      acceptor: reviewer,
    },
    { type: 'receipt', ...ticket, receipt_id: 'start', actor, action: 'start' },
    { type: 'receipt', ...ticket, receipt_id: 'submit', actor, action: 'submit', evidence_ref: evidenceOf(revision) },
  ];
}

/** Holds the text itself, so that it can be judged wherever tickets are shown. */
function describe(revision: RevisionRow, sources: readonly SourcePassage[]): string {
  const { texts } = revision.content;
  const all = texts
    .map(({ channels, post: { title, text, article } }) =>
      [`→ ${channels.join(', ')}`, `# ${title}`, article?.author, article?.digest, text].filter(Boolean).join('\n\n'),
    )
    .join('\n\n---\n\n');
  const cut =
    all.length > TEXTS_CHARS_MAX &&
    `Only the start of the post is shown. Read it whole at ${contentPath(revision)} before you approve it.`;
  const notes = new Set([
    ...sources.map(({ collection, document_id }) => `Source: ${collection}/${document_id}`),
    ...texts.flatMap(({ writing }) => writing?.tool_calls.map(({ tool }) => `Tool: ${tool}`) ?? []),
    ...texts.flatMap(({ writing }) => writing?.warnings.map((warning) => `Warning: ${warning}`) ?? []),
  ]);
  const listed = storable(Array.from(notes, (note) => `- ${note}`).join('\n'), SOURCES_CHARS_MAX);
  return [cut, storable(all, TEXTS_CHARS_MAX), listed].filter(Boolean).join('\n\n---\n\n');
}

function evidenceOf({ content_sha256 }: RevisionRow): string {
  return `sha256:${content_sha256}`;
}

export type Verdict =
  | { readonly kind: 'waiting' }
  | { readonly kind: 'approved' | 'returned' | 'cancelled' | 'void'; readonly by: string; readonly reason: string };

/** An acceptance is `void` if the ticket by then showed anything but this revision. */
export function verdictOf({ status, events }: TicketWithEvents, revision: RevisionRow): Verdict {
  const last = (wanted: string): TicketWithEvents['events'][number] | undefined =>
    events.findLast(({ action }) => action === wanted);
  const verdict = (kind: Exclude<Verdict['kind'], 'waiting'>, action: string): Verdict => ({
    kind,
    by: last(action)?.actor ?? '',
    reason: last(action)?.reason ?? '',
  });
  if (status === 'returned') return verdict('returned', 'return');
  if (status === 'cancelled') return verdict('cancelled', 'cancel');
  if (!last('accept')) return { kind: 'waiting' };
  const reworded = events.some(({ action, changes }) => action === 'amend' && changes?.description !== undefined);
  return verdict(reworded || last('submit')?.evidence_ref !== evidenceOf(revision) ? 'void' : 'approved', 'accept');
}
