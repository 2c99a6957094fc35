import { hash } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { Refusal, resolveToken, type Caller } from '@countersign/contracts';
import { call, type ServiceCore } from '@countersign/messaging';

/** How long a change to an actor or a token may take to be felt. */
const FRESH_MS = 2000;

export type Authenticate = (request: FastifyRequest) => Promise<Caller>;

export function authenticator(service: ServiceCore): Authenticate {
  const callers = new LRUCache<string, Caller>({
    max: 10_000,
    ttl: FRESH_MS,
    ignoreFetchAbort: true,
    async fetchMethod(sha256) {
      const caller = await call(service, resolveToken, { sha256 });
      if (!caller) throw new Refusal(401, 'unauthenticated', 'This token is not valid. Ask an admin for a new one.');
      return caller;
    },
  });
  return async ({ headers }) => {
    const token = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
    if (!token) throw new Refusal(401, 'unauthenticated', 'Send the header "Authorization: Bearer <token>".');
    return callers.forceFetch(hash('sha256', token));
  };
}
