import { isSilent } from '@countersign/alerts';
import { explainRun, getContent, getTask, Refusal, type RunSpec } from '@countersign/contracts';
import { call, serve } from '@countersign/messaging';
import type { Confirmer } from '../tables.ts';
import { explain, servicesNeeded } from './explanation.ts';

export function serveExplanations(service: Confirmer): void {
  serve(service, explainRun, async ({ params }, { caller }) => {
    const ticket = await call(service, getTask, { params }, { caller }).catch(async (error: unknown) => {
      const isUnknown = error instanceof Refusal && error.status === 404;
      throw (isUnknown && (await missedRun(service, params.task_code))) || error;
    });
    if (!ticket.run) {
      throw new Refusal(404, 'run_not_found', `${ticket.task_code} is a ticket, not a run. Read its events instead.`);
    }
    const needed = servicesNeeded(ticket.status);
    const silences = await Promise.all(needed.map((name) => isSilent(service, name)));
    const silent = needed.filter((_name, index) => silences[index]);
    const mayBeInReview = ticket.status === 'dispatched' && !silent.includes('generator');
    const review = mayBeInReview ? await reviewOf(service, ticket.run) : undefined;
    return explain(ticket, ticket.run, { silent, review, now: new Date() });
  });
}

async function reviewOf(service: Confirmer, { schedule, slot }: RunSpec): Promise<string | undefined> {
  const content = await call(service, getContent, { params: { schedule, slot } }).catch((error: unknown) => {
    if (!(error instanceof Refusal && error.code === 'content_not_found')) throw error;
  });
  return content?.state === 'in_review' ? (content.revisions[0]?.review ?? undefined) : undefined;
}

async function missedRun({ db }: Confirmer, code: string): Promise<Refusal | undefined> {
  const absent = await db.selectFrom('absent_run').select('due_at').where('task_code', '=', code).executeTakeFirst();
  if (!absent) return undefined;
  const detail = `${code} was due at ${absent.due_at.toISOString()} and never started. Check that the scheduler is running.`;
  return new Refusal(404, 'run_missed', detail);
}
