import {
  findRunByUrl,
  getContent,
  getProvenance,
  getTask,
  Refusal,
  runStatusOf,
  type Provenance,
} from '@countersign/contracts';
import { call, serve } from '@countersign/messaging';
import { findSlot } from '../slots/store.ts';
import type { Generator, RevisionRow, SlotId } from '../tables.ts';
import type { Workshop } from './compose.ts';
import { revisionsOf, viewRevision } from './revisions.ts';
import { requireInsider } from './schedules.ts';

export function serveContent(workshop: Workshop): void {
  const { service, findSchedule } = workshop;

  serve(service, getContent, async ({ params }, { caller }) => {
    const slot = await findSlot(service.db, params);
    const revisions = await revisionsOf(service.db, params);
    const known = slot ?? revisions[0];
    if (!known) throw contentNotFound(params);
    requireInsider(caller, await findSchedule(known));
    return { state: slot?.state ?? 'ready', no_post: slot?.no_post ?? null, revisions: revisions.map(viewRevision) };
  });

  serve(service, getProvenance, async ({ query: { url = '', task_code } }) => {
    const code = task_code ?? (await call(service, findRunByUrl, { url }));
    if (code) return trace(workshop, code);
    throw new Refusal(
      404,
      'post_not_found',
      'No run was proven at this address. Give it as the run shows it: a short link does not match.',
    );
  });
}

export function contentNotFound({ schedule, slot }: SlotId): Refusal {
  return new Refusal(
    404,
    'content_not_found',
    `Nothing is written for the slot "${slot}" of "${schedule}". A run's code names both.`,
  );
}

async function trace({ service, library, findSchedule }: Workshop, task_code: string): Promise<Provenance> {
  const { run, status, events, trace_id } = await call(service, getTask, { params: { task_code } });
  if (!run) throw new Refusal(404, 'post_not_found', `${task_code} is not a run. GET /v1/runs lists them.`);
  const facts = events.flatMap((event) => event.facts ?? []).toReversed();
  const receipt = facts.find(({ report }) => report)?.report ?? null;
  const row = (await revisionsOf(service.db, run)).find(
    ({ content_sha256 }) => !receipt || content_sha256 === receipt.content_sha256,
  );
  const text = row?.content.texts.find(({ channels }) => channels.includes(run.channel));
  const { title, template, version } = await findSchedule(row ?? run);
  return {
    task_code,
    run,
    status: runStatusOf(status, events.at(-1)?.facts?.skip !== undefined),
    url: facts.find(({ url }) => url)?.url ?? null,
    trace_id,
    template: { version, title, template },
    content: row && text ? { ...summaryOf(row), post: text.post, writing: text.writing ?? null } : null,
    passages: await library.readSources(text?.writing?.passages ?? []),
    approval: row?.review ? await approvalOf(service, row.review) : null,
    receipt,
    proofs: facts.find(({ proofs }) => proofs)?.proofs ?? [],
  };
}

function summaryOf(row: RevisionRow): Omit<NonNullable<Provenance['content']>, 'post' | 'writing'> {
  const { texts: _texts, skipped: _skipped, ...summary } = viewRevision(row);
  return summary;
}

async function approvalOf(service: Generator, task_code: string): Promise<Provenance['approval']> {
  const ticket = await call(service, getTask, { params: { task_code } }).catch((error: unknown) => {
    if (error instanceof Refusal && error.code === 'task_not_found') return undefined;
    throw error;
  });
  const accepted = ticket?.events.find(({ action }) => action === 'accept');
  return accepted ? { task_code, by: accepted.actor, at: accepted.created_at } : null;
}
