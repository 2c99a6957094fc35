import type { Fields } from '../core/json.ts';
import { randomId } from '../core/text.ts';
import type { Reply } from '../core/types.ts';

export interface ModelAnswer {
  content?: string;
  /** Sent as `reasoning_content`. */
  reasoning?: string;
  /** String arguments go out as they are, so they can be broken JSON. */
  toolCalls?: { name: string; arguments: Fields | string }[];
  /** `stop`, or `tool_calls` if there are any, unless given. `null` ends a stream with no reason and no `[DONE]`. */
  finishReason?: string | null;
  /** Estimated from the sizes unless given. */
  usage?: { promptTokens: number; completionTokens: number };
}

export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}

function pieces(text = ''): string[] {
  return text.match(/.{1,8}/gsu) ?? [];
}

/** One answer in the form that the request asked for: a JSON document, or server-sent events. */
export function toCompletion(
  answer: ModelAnswer,
  request: { model: string; stream: boolean; streamsUsage: boolean; promptTokens: number; created: number },
): Reply {
  const { content, reasoning } = answer;
  const calls = (answer.toolCalls ?? []).map(({ name, arguments: input }) => ({
    id: randomId('call_'),
    type: 'function',
    function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
  }));
  const usualReason = calls.length > 0 ? 'tool_calls' : 'stop';
  const reason = answer.finishReason === undefined ? usualReason : answer.finishReason;
  const prompt = answer.usage?.promptTokens ?? request.promptTokens;
  const completion =
    answer.usage?.completionTokens ??
    estimateTokens([content, reasoning, ...calls.map((call) => call.function.arguments)].join(''));
  const usage = { prompt_tokens: prompt, completion_tokens: completion, total_tokens: prompt + completion };
  const head = { id: randomId('chatcmpl-'), created: request.created, model: request.model };

  if (!request.stream) {
    const message = {
      role: 'assistant',
      content: content ?? null,
      reasoning_content: reasoning,
      tool_calls: calls.length > 0 ? calls : undefined,
    };
    return {
      body: { ...head, object: 'chat.completion', choices: [{ index: 0, message, finish_reason: reason }], usage },
    };
  }

  const deltas = [
    { role: 'assistant', content: '' },
    ...pieces(reasoning).map((piece) => ({ reasoning_content: piece })),
    ...pieces(content).map((piece) => ({ content: piece })),
    ...calls.flatMap((call, index) => [
      { tool_calls: [{ index, ...call, function: { name: call.function.name, arguments: '' } }] },
      ...pieces(call.function.arguments).map((piece) => ({ tool_calls: [{ index, function: { arguments: piece } }] })),
    ]),
  ];
  const event = (rest: Fields): string =>
    `data: ${JSON.stringify({ ...head, object: 'chat.completion.chunk', ...rest })}\n\n`;
  const events = deltas.map((delta) => event({ choices: [{ index: 0, delta, finish_reason: null }] }));
  if (reason !== null) {
    events.push(event({ choices: [{ index: 0, delta: {}, finish_reason: reason }] }));
    if (request.streamsUsage) events.push(event({ choices: [], usage }));
    events.push('data: [DONE]\n\n');
  }
  return { headers: { 'content-type': 'text/event-stream' }, body: events.join('') };
}
