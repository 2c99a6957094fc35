import type { JSONSchema7, ToolSet } from 'ai';
import { z } from 'zod';
import { storable, type AgentSettings, type SourcePassage, type ToolCall } from '@countersign/contracts';
import { messageOf, type Tracer } from '@countersign/telemetry';
import type { Library } from '../knowledge/index.ts';
import type { AllowedTool } from '../tools/index.ts';

const CALLS_MAX = 30;
const QUERY_CHARS_MAX = 1000;
const RESULT_CHARS_MAX = 12_000;
const SEARCH = 'search_knowledge';

/** All that one writer may look up, and the record of what it was given. */
export class Research {
  readonly passages = new Map<string, SourcePassage>();
  readonly toolCalls: ToolCall[] = [];
  readonly warnings = new Set<string>();
  readonly #library: Library;
  readonly #tracer: Tracer;
  readonly #settings: AgentSettings;
  readonly #traceparent: string;
  #calls = 0;
  #fault: { error: unknown } | undefined;

  constructor(library: Library, tracer: Tracer, settings: AgentSettings, traceparent: string) {
    this.#library = library;
    this.#tracer = tracer;
    this.#settings = settings;
    this.#traceparent = traceparent;
  }

  get sources(): string[] {
    const results = this.toolCalls.filter(({ failed, output }) => !failed && output.trim()).map(({ output }) => output);
    return [...Array.from(this.passages.values(), ({ text }) => text), ...results];
  }

  /** Gives only passages that the writer has not seen yet. */
  async search(query: string): Promise<Pick<SourcePassage, 'title' | 'section' | 'text'>[]> {
    const request = { query: storable(query, QUERY_CHARS_MAX), limit: this.#settings.passages };
    const found = await Promise.all(
      [...new Set(this.#settings.knowledge)].map((collection) =>
        this.#traced('retrieval', collection, 'gen_ai.data_source.id', () =>
          this.#library.findSources(collection, request),
        ),
      ),
    );
    for (const { warning } of found) if (warning) this.warnings.add(warning.detail);
    const unseen = found.flatMap(({ passages }) => passages).filter(({ id }) => !this.passages.has(id));
    for (const passage of unseen) this.passages.set(passage.id, passage);
    return unseen.map(({ title, section, text }) => ({ title, section, text }));
  }

  async toolSet(allowed: readonly AllowedTool[]): Promise<ToolSet> {
    const { jsonSchema, tool } = await import('ai');
    const tools: ToolSet = {};
    if (this.#settings.may_search && this.#settings.knowledge.length > 0) {
      tools[SEARCH] = tool({
        description: "Searches the team's knowledge, and gives passages that you have not seen yet.",
        inputSchema: z.object({ query: z.string().describe('Keywords or a question.') }),
        execute: ({ query }) => this.#guarded(() => this.search(query)),
      });
    }
    for (const [index, one] of allowed.entries()) {
      // Endpoints take only these characters in a name, and two servers may use the same one.
      const name = one.definition.name.replace(/[^\w-]/g, '_').slice(0, 60);
      tools[name in tools ? `${name}_${index}` : name] = tool({
        description: one.definition.description,
        inputSchema: jsonSchema<Record<string, unknown>>(one.definition.inputSchema as JSONSchema7),
        execute: (input) => this.#guarded(() => this.#call(one, input)),
      });
    }
    return tools;
  }

  /** The SDK hands a tool's exception to the model as a result. A post must not be written around a fault. */
  throwIfFaulted(): void {
    if (this.#fault) throw this.#fault.error;
  }

  async #guarded(work: () => Promise<unknown>): Promise<unknown> {
    if (++this.#calls > CALLS_MAX) return { error: 'No calls are left. Write the post.' };
    return work().catch((error: unknown) => {
      this.#fault ??= { error };
      throw error;
    });
  }

  async #call(allowed: AllowedTool, input: Record<string, unknown>): Promise<unknown> {
    const { text, failed } = await this.#traced('execute_tool', allowed.path, 'gen_ai.tool.name', () =>
      allowed.call(input),
    );
    const output = storable(text, RESULT_CHARS_MAX);
    this.toolCalls.push({
      tool: allowed.path,
      input: storable(JSON.stringify(input), RESULT_CHARS_MAX),
      output,
      failed,
    });
    if (failed) this.warnings.add(`${allowed.path} reported an error: ${storable(output, 200)}`);
    if (text.length > RESULT_CHARS_MAX)
      this.warnings.add(`The result of ${allowed.path} was cut to ${RESULT_CHARS_MAX} characters.`);
    return failed ? { error: output } : { result: output };
  }

  async #traced<Result>(
    operation: string,
    subject: string,
    attribute: string,
    work: () => Promise<Result>,
  ): Promise<Result> {
    const attributes = { 'gen_ai.operation.name': operation, [attribute]: subject };
    const span = this.#tracer.start(`${operation} ${subject}`, { parent: this.#traceparent, attributes });
    try {
      const result = await work();
      span.end();
      return result;
    } catch (error) {
      span.end({ error: messageOf(error) });
      throw error;
    }
  }
}
