export type Api = ReturnType<typeof httpApi>;

/** The HTTP API as an outside program sees it, with none of our client's help. */
export function httpApi(url: string, token?: string) {
  async function send(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
    const response = await fetch(url + path, {
      method,
      headers: {
        ...(token ? { authorization: `Bearer ${token}` } : {}),
        'content-type': 'application/json',
        ...headers,
      },
      body: body === undefined || typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    return { status: response.status, headers: response.headers, body: (isJson ? JSON.parse(text) : text) as any };
  }

  /** The body of an answer that must be a success. */
  async function ok(method: string, path: string, body?: unknown) {
    const response = await send(method, path, body);
    if (response.status >= 300)
      throw new Error(`${method} ${path}: ${response.status} ${JSON.stringify(response.body)}`);
    return response.body;
  }

  return {
    send,
    ok,
    get: (path: string) => ok('GET', path),
    ticket: (code: string) => ok('GET', `/v1/tasks/${encodeURIComponent(code)}`),
    /** Sends a receipt, under a new id unless `more` gives one. */
    act: (code: string, action: string, more: object = {}) =>
      send('POST', `/v1/tasks/${encodeURIComponent(code)}/receipts`, {
        receipt_id: crypto.randomUUID(),
        action,
        ...more,
      }),
  };
}
