import type { RunExplanation } from '@countersign/contracts';
import { fields, table } from '../frame/output.ts';

/** The verdict first, then how it came about, and last what to do, where the eye rests. */
export function renderExplanation(answer: unknown): string {
  const { status, summary, cause, reason_code, waiting_for, overdue, url, trace_id, timeline, advice } =
    answer as RunExplanation;
  return [
    fields({
      status: overdue ? `${status}, overdue` : status,
      summary,
      cause,
      reason_code,
      waiting_for,
      url,
      trace_id,
    }),
    table(
      ['at', 'seq', 'actor', 'step', 'detail'],
      timeline.map(({ at, seq, actor, step, detail }) => [at, seq, actor, step, detail]),
    ),
    advice.length > 0 && ['What to do:', ...advice.map((line) => `  ${line}`)].join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
