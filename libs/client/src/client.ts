import type { z } from 'zod';
import { problem, Refusal, type Operation } from '@countersign/contracts';

export interface ClientOptions {
  readonly url: string;
  readonly token: string;
}

interface Request {
  readonly params?: Record<string, string>;
  readonly query?: Record<string, string | number | boolean | undefined>;
  readonly body?: unknown;
}

/** The HTTP API, typed by the contracts. */
export class Client {
  readonly #options: ClientOptions;

  constructor(options: ClientOptions) {
    this.#options = options;
  }

  /** Throws a `Refusal` for any answer but success. */
  async call<Input extends z.ZodType, Output extends z.ZodType>(
    { name, http }: Operation<Input, Output>,
    input: z.input<Input>,
  ): Promise<z.output<Output>> {
    if (!http) throw new TypeError(`${name} has no HTTP route`);
    const { url: base, token } = this.#options;
    const { params = {}, query = {}, body } = input as Request;
    const path = http.path.replace(/\{(\w+)\}/g, (_match, param: string) => encodeURIComponent(params[param] ?? ''));
    const url = new URL(base.replace(/\/+$/, '') + path);
    for (const [key, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(key, String(value));

    const response = await fetch(url, {
      method: http.method,
      headers: {
        authorization: `Bearer ${token}`,
        ...(body === undefined ? {} : { 'content-type': 'application/json' }),
      },
      body: body === undefined ? undefined : JSON.stringify(body),
    }).catch((cause: unknown) => {
      throw Object.assign(
        new Refusal(503, 'unreachable', `Cannot reach ${url.origin}. Check that Countersign is running there.`),
        { cause },
      );
    });
    if (response.status === 204) return null as z.output<Output>;
    const type = response.headers.get('content-type') ?? '';
    if (type.startsWith('application/problem+json')) throw Refusal.from(problem.parse(await response.json()));
    if (response.ok && type.startsWith('application/json')) return (await response.json()) as z.output<Output>;
    throw new Refusal(
      502,
      'unexpected_answer',
      `${url.origin} answered HTTP ${response.status}, but not as Countersign does. Check the address.`,
    );
  }
}
