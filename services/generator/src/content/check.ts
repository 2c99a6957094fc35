import {
  checkContent,
  findActor,
  Refusal,
  slotAt,
  type AgentSettings,
  type Post,
  type ScheduleVersion,
} from '@countersign/contracts';
import { call, serve } from '@countersign/messaging';
import { explainFindings, inspect } from '../gate/index.ts';
import { requireImages } from '../images/index.ts';
import { requireCollections } from '../knowledge/index.ts';
import { checkLanguageModel } from '../models/index.ts';
import type { Generator } from '../tables.ts';
import { checkTools } from '../tools/index.ts';
import { misfitsOf } from './fit.ts';
import { renderSlot } from './template.ts';

/** Refuses, when it is saved, a schedule that could be known to fail when it is due. */
export function serveContentCheck(service: Generator): void {
  serve(service, checkContent, async (schedule) => {
    const dueAt = new Date(schedule.at ?? Date.now());
    const texts = renderSlot(schedule, slotAt(dueAt), dueAt).flatMap((piece) => {
      if ('post' in piece) return [piece];
      if (piece.noPost.skip) return [];
      throw new Refusal(400, 'template_invalid', piece.noPost.reason);
    });
    // Disabling must work when the model does not. A ticket is not published.
    if (!schedule.enabled || schedule.ticket) return null;
    await Promise.all([
      ...texts.map(({ channels, post }) => checkText(service, schedule, channels, post)),
      ...(schedule.review?.reviewers.map((id) => requirePerson(service, id)) ?? []),
    ]);
    if (schedule.agent) await checkAgent(service, schedule.agent, schedule.gate?.waive.includes('no_sources') ?? false);
    return null;
  });
}

async function checkText(
  service: Generator,
  { agent, gate }: ScheduleVersion,
  channels: string[],
  rendered: Post,
): Promise<void> {
  await requireImages(service, rendered);
  // A brief is not published, and nor is a title that the model will write.
  const post = agent ? { ...rendered, text: '…', title: agent.writes_title ? '…' : rendered.title } : rendered;
  const fault = explainFindings([...inspect(post, gate), ...(await misfitsOf(service, channels, post))]);
  if (fault) throw new Refusal(400, fault.code, `The post could not go out. ${fault.message}`);
}

async function checkAgent(
  service: Generator,
  { model, knowledge, tools }: AgentSettings,
  needsNoSources: boolean,
): Promise<void> {
  await requireCollections(service, knowledge);
  await Promise.all([checkLanguageModel(service, model), checkTools(service, tools)]);
  if (needsNoSources || knowledge.length + tools.length > 0) return;
  const detail =
    'agent: with no knowledge and no tools it would have no sources. Give it some, or add "no_sources" to gate.waive.';
  throw new Refusal(400, 'content_no_sources', detail);
}

async function requirePerson(service: Generator, id: string): Promise<void> {
  if ((await call(service, findActor, { id }))?.kind === 'human') return;
  throw new Refusal(
    400,
    'unknown_actor',
    `review.reviewers: there is no person "${id}". Name an actor of the kind human.`,
  );
}
