import type { ModelMessage } from 'ai';
import type { AgentSettings, GateSettings, Post, Writing } from '@countersign/contracts';
import type { ServiceCore } from '@countersign/messaging';
import { messageOf } from '@countersign/telemetry';
import { explainFindings, inspect, type Finding } from '../gate/index.ts';
import type { Library } from '../knowledge/index.ts';
import { PROVIDER, readyLanguageModel } from '../models/index.ts';
import { withTools, type AllowedTool } from '../tools/index.ts';
import { labelled, readDraft } from './draft.ts';
import { asSetback, type Setback } from './failure.ts';
import { meteredModel } from './metered-model.ts';
import { correction, firstMessage, instructions, type Assignment } from './prompt.ts';
import { Research } from './research.ts';

export interface Desk {
  readonly service: ServiceCore;
  readonly library: Library;
  readonly settings: AgentSettings;
  readonly gate: GateSettings | undefined;
  readonly traceparent: string;
  /** What the assignment's channels would refuse in a post. */
  misfits(post: Post): Promise<Finding[]>;
}

export type Written = { readonly post: Post; readonly writing: Writing } | { readonly noPost: Setback };

/** Has a model write one post that passes the gate, within the schedule's bounds, or says why there is none. */
export async function writePost(desk: Desk, assignment: Assignment): Promise<Written> {
  const { service, settings } = desk;
  const span = service.tracer.start('invoke_agent writer', {
    parent: desk.traceparent,
    attributes: { 'gen_ai.operation.name': 'invoke_agent', 'gen_ai.agent.name': 'writer' },
  });
  // Not AbortSignal.any: the service's signal would keep a reference to every one made from it.
  const ending = new AbortController();
  const end = (): void => ending.abort();
  const timer = setTimeout(end, settings.timeout_s * 1000);
  service.stopping.addEventListener('abort', end);
  try {
    const written = await withTools(service, settings.tools, ending.signal, (tools) =>
      converse({ ...desk, traceparent: span.traceparent }, assignment, tools, ending.signal),
    ).catch((error: unknown) => ({ noPost: ending.signal.aborted ? outOfTime(settings) : asSetback(error) }));
    span.end({ error: 'noPost' in written && !written.noPost.skip ? written.noPost.code : undefined });
    return written;
  } catch (error) {
    span.end({ error: messageOf(error) });
    throw error;
  } finally {
    clearTimeout(timer);
    service.stopping.removeEventListener('abort', end);
  }
}

async function converse(
  desk: Desk,
  assignment: Assignment,
  allowed: readonly AllowedTool[],
  abortSignal: AbortSignal,
): Promise<Written> {
  const { AISDKError, generateText, ToolChoiceViolationError } = await import('ai');
  const { service, settings, traceparent } = desk;
  const { schedule, brief, recent, returned } = assignment;
  const ready = await readyLanguageModel(service, settings.model);
  const usage = { calls: 0, input_tokens: 0, output_tokens: 0 };
  const model = await meteredModel(service, ready, { schedule, settings, traceparent, usage });
  const research = new Research(desk.library, service.tracer, settings, traceparent);
  const tools = await research.toolSet(allowed);
  const passages = await research.search(assignment.query ?? `${brief.title}\n${brief.text}`);
  const messages: ModelMessage[] = [{ role: 'user', content: firstMessage(assignment, passages) }];
  const corrections: Finding[][] = [];

  for (let step = 1; step <= settings.steps_max; step++) {
    const reply = await generateText({
      model,
      system: instructions(assignment, settings),
      messages,
      tools,
      toolChoice: step === settings.steps_max ? 'none' : undefined,
      providerOptions: { [PROVIDER]: settings.parameters },
      maxRetries: 0,
      abortSignal,
    }).catch((error: unknown) => {
      if (ToolChoiceViolationError.isInstance(error)) return undefined;
      throw AISDKError.isInstance(error) ? ready.explain(error) : error;
    });
    if (!reply) break;
    research.throwIfFaulted();
    messages.push(...reply.response.messages);
    if (reply.toolCalls.length > 0) continue;

    const draft = readDraft(reply.text, brief, settings.writes_title);
    if ('nothingToSay' in draft) return { noPost: nothingToSay(settings, draft.nothingToSay) };
    const post = labelled(draft.post, settings.ai_label);
    const shown = [brief.title, brief.text, returned?.reason, returned?.post.text].join('\n');
    const findings = inspect(draft.post, desk.gate, {
      finishReason: reply.finishReason,
      brief: shown,
      sources: research.sources,
      recent,
    });
    if (findings.length === 0) findings.push(...(await desk.misfits(post)));
    const fault = explainFindings(findings);
    if (!fault) {
      const writing: Writing = {
        model: { id: ready.id, version: ready.version, name: reply.response.modelId },
        brief: brief.text,
        passages: [...research.passages.keys()],
        tool_calls: research.toolCalls,
        corrections: corrections.flat(),
        warnings: [...research.warnings],
        usage,
      };
      return { post, writing };
    }
    if (corrections.push(findings) > settings.corrections_max || step === settings.steps_max) {
      return { noPost: stoppedByGate(fault, corrections.length) };
    }
    // Some endpoints refuse two turns in a row from the user, and an empty reply leaves no turn of its own.
    if (messages.at(-1)?.role !== 'assistant') messages.push({ role: 'assistant', content: '…' });
    messages.push({ role: 'user', content: correction(findings) });
  }
  const reason = `The model was still calling tools after ${settings.steps_max} steps. Raise agent.steps_max, or narrow the brief.`;
  return { noPost: { code: 'agent_step_limit', reason } };
}

function stoppedByGate({ code, message }: Finding, drafts: number): Setback {
  const reason = `The gate stopped draft ${drafts}, the model's last. ${message} Try changes to the schedule with a dry run.`;
  return { code, reason };
}

function nothingToSay({ quiet_skip }: AgentSettings, why: string): Setback {
  return {
    code: 'nothing_to_say',
    reason: `The model had nothing to say: ${why || 'it gave no reason.'}`,
    skip: quiet_skip ? 'planned' : 'unplanned',
  };
}

function outOfTime({ timeout_s }: AgentSettings): Setback {
  const reason = `The model and its tools did not finish in ${timeout_s} s. Check them, or raise agent.timeout_s.`;
  return { code: 'model_timeout', reason, retryAfterMs: 0 };
}
