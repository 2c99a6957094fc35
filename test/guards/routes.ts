import { httpApi } from '../support/index.ts';

export interface Route {
  readonly method: string;
  readonly path: string;
  /** Such as `GET /v1/tasks`. */
  readonly name: string;
  readonly parameters: { name: string; in: 'path' | 'query'; required: boolean; schema: any }[];
  readonly bodySchema?: any;
}

/** Every route of the contracts, as the running gateway describes them, and the stream, which AsyncAPI describes. */
export async function routesOf(url: string): Promise<Route[]> {
  const { paths } = await httpApi(url).get('/openapi.json');
  paths['/v1/events/stream'] = paths['/v1/events'];
  return Object.entries<object>(paths).flatMap(([path, methods]) =>
    Object.entries<any>(methods).map(([verb, { parameters, requestBody }]) => ({
      method: verb.toUpperCase(),
      path,
      name: `${verb.toUpperCase()} ${path}`,
      parameters,
      bodySchema: requestBody?.content['application/json']?.schema,
    })),
  );
}

/** The status and, of a refusal, its code. It hangs up on an answer that may never end. */
export async function knock(url: string, init: RequestInit & { token?: string } = {}) {
  const response = await fetch(url, { ...init, headers: init.token ? { authorization: `Bearer ${init.token}` } : {} });
  const { status, headers } = response;
  if (headers.get('content-type')?.includes('event-stream')) await response.body!.cancel();
  const text = response.bodyUsed ? '' : await response.text();
  return { status, code: headers.get('content-type')?.includes('problem') ? JSON.parse(text).code : undefined };
}

export async function callTool(url: string, token: string | undefined, method: string, params?: object) {
  const { status, body } = await httpApi(url, token).send(
    'POST',
    '/mcp',
    { jsonrpc: '2.0', id: 1, method, params },
    { accept: 'application/json, text/event-stream' },
  );
  return { status, ...(typeof body === 'string' ? JSON.parse(/^data: (.*)$/m.exec(body)![1]!) : body) };
}
