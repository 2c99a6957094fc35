import { type Fields, fields, list, str } from '../core/json.ts';
import { createWorld, Refusal, serve } from '../core/server.ts';
import type { Call, Reply, Simulator, SimulatorOptions } from '../core/types.ts';
import { estimateTokens, type ModelAnswer, toCompletion } from './completion.ts';
import { embed } from './embedding.ts';

export interface ModelRequest {
  model: string;
  /** Each with its content as plain text. */
  messages: { role: string; text: string }[];
  toolNames: string[];
  /** The request as it was sent. */
  body: Fields;
}

/** A string is short for `{content}`. */
export type ModelStep = string | ModelAnswer;

/** A list is used up one reply a request. */
export type ModelScript = ModelStep[] | ((request: ModelRequest) => ModelStep | Promise<ModelStep>);

export interface ModelSwitches {
  script: ModelScript;
  /** With a key, every call needs it as a bearer token. */
  apiKey: string | undefined;
  /** With a list, any other model is refused. */
  models: string[] | undefined;
  dimensions: number;
  /** In place of the built-in hashed words. */
  embed: ((text: string) => number[]) | undefined;
  embeddingInputsMax: number;
}

export type ModelOptions = SimulatorOptions & Partial<ModelSwitches>;

/** `url` ends in `/v1`, as an OpenAI client's base URL does. */
export interface ModelSimulator extends Simulator<'chat' | 'embeddings', ModelSwitches> {
  /** The chat requests that reached the script. */
  chats: ModelRequest[];
}

const DEFAULTS: ModelSwitches = {
  script: [],
  apiKey: undefined,
  models: undefined,
  dimensions: 256,
  embed: undefined,
  embeddingInputsMax: 2048,
};
const ROUTES: Record<string, string> = {
  'POST /v1/chat/completions': 'chat',
  'POST /v1/embeddings': 'embeddings',
};

export function modelError(status: number, code: string, message: string): Reply {
  return {
    status,
    body: { error: { message, type: status < 500 ? 'invalid_request_error' : 'server_error', param: null, code } },
  };
}

/** Endings for `faults.answer`, beside `hang` and `cut`. */
export const modelFaults = {
  rateLimited: (retryAfterS: number): Reply => ({
    ...modelError(429, 'rate_limit_exceeded', 'Rate limit reached.'),
    headers: { 'retry-after': String(retryAfterS) },
  }),
  overloaded: modelError(503, 'overloaded', 'The server is overloaded.'),
  malformedJson: { headers: { 'content-type': 'application/json' }, body: '{"choices":[{"message":{"content":"' },
};

function refuse(...error: Parameters<typeof modelError>): never {
  throw new Refusal(modelError(...error));
}

function readRequest(body: Fields): ModelRequest {
  const messages = list(body.messages)
    .map(fields)
    .map(({ role, content }) => ({
      role: str(role),
      text:
        str(content) ||
        list(content)
          .map((part) => str(fields(part).text))
          .join(''),
    }));
  if (messages.length === 0) refuse(400, 'missing_required_parameter', 'The request has no messages.');
  return {
    model: str(body.model),
    messages,
    toolNames: list(body.tools).map((tool) => str(fields(fields(tool).function).name)),
    body,
  };
}

export async function startModelSimulator(options: ModelOptions = {}): Promise<ModelSimulator> {
  const world = createWorld(DEFAULTS, options);
  const { clock, switches } = world;
  // A copy, so that tests can share one list.
  if (Array.isArray(switches.script)) switches.script = [...switches.script];
  const chats: ModelRequest[] = [];

  function readBody(call: Call): Fields {
    if (switches.apiKey !== undefined && call.headers.authorization !== `Bearer ${switches.apiKey}`)
      refuse(401, 'invalid_api_key', 'Incorrect API key provided.');
    const body = call.json ?? refuse(400, 'invalid_json', 'The body is not a JSON object.');
    const model = str(body.model);
    if (!model || switches.models?.includes(model) === false)
      refuse(404, 'model_not_found', `The model "${model}" does not exist.`);
    return body;
  }

  async function chat(call: Call): Promise<Reply> {
    const request = readRequest(readBody(call));
    chats.push(request);
    const { script } = switches;
    const step = Array.isArray(script) ? script.shift() : await script(request);
    if (step === undefined) refuse(400, 'script_ended', `The script has no reply for request ${chats.length}.`);
    return toCompletion(typeof step === 'string' ? { content: step } : step, {
      model: request.model,
      promptTokens: estimateTokens(request.messages.map((message) => message.text).join('')),
      created: clock.seconds(),
    });
  }

  function embeddings(call: Call): Reply {
    const body = readBody(call);
    const inputs = [body.input].flat().map(str);
    if (inputs.length === 0 || inputs.includes('') || inputs.length > switches.embeddingInputsMax) {
      refuse(400, 'invalid_input', `The input must be 1 to ${switches.embeddingInputsMax} texts, none of them empty.`);
    }
    const data = inputs.map((text, index) => {
      const vector = switches.embed?.(text) ?? embed(text, Number(body.dimensions ?? switches.dimensions));
      const embedding =
        body.encoding_format === 'base64' ? Buffer.from(Float32Array.from(vector).buffer).toString('base64') : vector;
      return { object: 'embedding', index, embedding };
    });
    const tokens = estimateTokens(inputs.join(''));
    return {
      body: { object: 'list', model: body.model, data, usage: { prompt_tokens: tokens, total_tokens: tokens } },
    };
  }

  const simulator = await serve(world, options, {
    sends: ['chat'],
    route: ({ method, path }) => ROUTES[`${method} ${path}`],
    endpoints: { chat, embeddings },
  });
  return { ...simulator, url: `${simulator.baseUrl}/v1`, chats };
}
