import type { Fields } from '../core/json.ts';
import { randomId } from '../core/text.ts';
import type { Reply } from '../core/types.ts';

export interface ModelAnswer {
  content?: string;
  /** Sent as `reasoning_content`. */
  reasoning?: string;
  /** String arguments go out as they are, so they can be broken JSON. */
  toolCalls?: { name: string; arguments: Fields | string }[];
  /** `stop`, or `tool_calls` if there are any, unless given. `null` gives no reason. */
  finishReason?: string | null;
  /** Estimated from the sizes unless given. */
  usage?: { promptTokens: number; completionTokens: number };
}

export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}

export function toCompletion(
  answer: ModelAnswer,
  request: { model: string; promptTokens: number; created: number },
): Reply {
  const { content, reasoning } = answer;
  const calls = (answer.toolCalls ?? []).map(({ name, arguments: input }) => ({
    id: randomId('call_'),
    type: 'function',
    function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
  }));
  const { finishReason: reason = calls.length > 0 ? 'tool_calls' : 'stop' } = answer;
  const prompt = answer.usage?.promptTokens ?? request.promptTokens;
  const completion =
    answer.usage?.completionTokens ??
    estimateTokens([content, reasoning, ...calls.map((call) => call.function.arguments)].join(''));
  const usage = { prompt_tokens: prompt, completion_tokens: completion, total_tokens: prompt + completion };
  const head = { id: randomId('chatcmpl-'), created: request.created, model: request.model };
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
