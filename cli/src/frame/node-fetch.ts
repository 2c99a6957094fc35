import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import type { Fetch } from '@countersign/client';

/** Node's own `fetch` compiles a parser on first use, which takes longer than all the rest of a command. */
export const nodeFetch: Fetch = async (url, { method, headers, body, signal }) => {
  // Importing these would read every export, and so load `fetch` after all on a newer Node.
  const { request } =
    url.protocol === 'https:' ? process.getBuiltinModule('node:https') : process.getBuiltinModule('node:http');
  const sent = request(url, { method, headers, signal });
  const [response] = (await once(sent.end(body), 'response')) as [IncomingMessage];
  // A server that refuses a large body may answer, and close, while the rest is still being sent.
  sent.on('error', (error) => response.complete || response.destroy(error));
  const bytes = Buffer.concat(await response.toArray());
  return {
    status: response.statusCode ?? 0,
    headers: { get: (name) => response.headers[name]?.toString() ?? null },
    text: async () => bytes.toString(),
    arrayBuffer: async () => new Uint8Array(bytes).buffer,
  };
};
