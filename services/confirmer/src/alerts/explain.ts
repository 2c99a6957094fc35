import {
  explainRun,
  getContent,
  getTask,
  pingOf,
  Refusal,
  type RunSpec,
  type ServiceName,
} from '@countersign/contracts';
import { call, isOutage, serve } from '@countersign/messaging';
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
    const silent = await Promise.all(servicesNeeded(ticket.status).map((name) => ifSilent(service, name)));
    const mayBeInReview = ticket.status === 'dispatched' && !silent.flat().includes('generator');
    const review = mayBeInReview ? await reviewOf(service, ticket.run) : undefined;
    return explain(ticket, ticket.run, { silent: silent.flat(), review, now: new Date() });
  });
}

async function reviewOf(service: Confirmer, { schedule, slot }: RunSpec): Promise<string | undefined> {
  const content = await call(service, getContent, { params: { schedule, slot } }).catch((error: unknown) => {
    if (!(error instanceof Refusal && error.code === 'content_not_found')) throw error;
  });
  return content?.state === 'in_review' ? (content.revisions[0]?.review ?? undefined) : undefined;
}

function ifSilent(service: Confirmer, name: ServiceName): Promise<ServiceName[]> {
  return call(service, pingOf(name), null).then(
    () => [],
    (error: unknown) => {
      if (!isOutage(error)) throw error;
      return [name];
    },
  );
}

async function missedRun({ db }: Confirmer, code: string): Promise<Refusal | undefined> {
  const absent = await db.selectFrom('absent_run').select('due_at').where('task_code', '=', code).executeTakeFirst();
  if (!absent) return undefined;
  const detail = `${code} was due at ${absent.due_at.toISOString()} and never started. Check that the scheduler is running.`;
  return new Refusal(404, 'run_missed', detail);
}
