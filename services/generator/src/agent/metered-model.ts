import type { LanguageModel } from 'ai';
import type { AgentSettings, TokenUsage } from '@countersign/contracts';
import type { ServiceCore } from '@countersign/messaging';
import { modelsOf, recordUsage, tokensUsedToday, type ReadyLanguageModel } from '../models/index.ts';
import { BoundReached } from './failure.ts';

/** For an endpoint that reports no usage. On the high side, since it feeds the caps. */
const BYTES_PER_TOKEN = 3;

type Generate = ReadyLanguageModel['model']['doGenerate'];

export interface Meter {
  readonly schedule: string;
  readonly settings: AgentSettings;
  readonly traceparent: string;
  /** Grows with each call. */
  readonly usage: TokenUsage;
}

/** The model, with each call held to the caps, traced as a GenAI span, and recorded. */
export async function meteredModel(
  service: ServiceCore,
  ready: ReadyLanguageModel,
  meter: Meter,
): Promise<LanguageModel> {
  const { wrapLanguageModel } = await import('ai');
  const { schedule, settings, usage } = meter;
  const db = modelsOf(service);

  const generate: Generate = async (request) => {
    const left = settings.tokens_max - usage.input_tokens - usage.output_tokens;
    if (left <= 0) {
      throw new BoundReached(
        'agent_token_limit',
        `The writer used its ${settings.tokens_max} tokens without a finished post. Raise agent.tokens_max, or give it fewer passages.`,
      );
    }
    if (ready.dailyTokensMax !== null && (await tokensUsedToday(db, ready.id)) >= ready.dailyTokensMax) {
      throw new BoundReached(
        'model_cap_reached',
        `"${ready.id}" has used its ${ready.dailyTokensMax} tokens for this UTC day. Raise its daily_tokens_max.`,
      );
    }
    const maxOutputTokens = Math.min(settings.reply_tokens_max, left);
    const result = await traced(service, ready, meter.traceparent, { ...request, maxOutputTokens });
    const used = {
      calls: 1,
      input_tokens: Math.ceil(result.usage.inputTokens.total || estimateTokens(request.prompt)),
      output_tokens: Math.ceil(result.usage.outputTokens.total || estimateTokens(result.content)),
    };
    await recordUsage(db, { model: ready.id, schedule, ...used });
    for (const count of ['calls', 'input_tokens', 'output_tokens'] as const) usage[count] += used[count];
    return result;
  };

  return wrapLanguageModel({
    model: ready.model,
    middleware: { specificationVersion: 'v3', wrapGenerate: async ({ params }) => generate(params) },
  });
}

/** Prompts and replies stay out of the span: they hold the team's knowledge. */
async function traced(
  { tracer }: ServiceCore,
  ready: ReadyLanguageModel,
  parent: string,
  request: Parameters<Generate>[0],
): Promise<Awaited<ReturnType<Generate>>> {
  const span = tracer.start(`chat ${ready.name}`, {
    parent,
    kind: 'client',
    attributes: {
      'gen_ai.operation.name': 'chat',
      'gen_ai.provider.name': 'openai',
      'gen_ai.request.model': ready.name,
      'gen_ai.request.max_tokens': request.maxOutputTokens,
      'server.address': new URL(ready.baseUrl).hostname,
    },
  });
  try {
    const result = await ready.model.doGenerate({
      ...request,
      headers: { ...request.headers, traceparent: span.traceparent },
    });
    span.end({
      attributes: {
        'gen_ai.response.id': result.response?.id,
        'gen_ai.response.model': result.response?.modelId,
        'gen_ai.response.finish_reasons': [result.finishReason.raw ?? 'none'],
        'gen_ai.usage.input_tokens': result.usage.inputTokens.total,
        'gen_ai.usage.output_tokens': result.usage.outputTokens.total,
      },
    });
    return result;
  } catch (error) {
    const failure = ready.explain(request.abortSignal?.aborted ? request.abortSignal.reason : error);
    span.end({ error: failure.message, attributes: { 'error.type': failure.code } });
    throw failure;
  }
}

function estimateTokens(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value)) / BYTES_PER_TOKEN;
}
