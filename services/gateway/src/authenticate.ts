import { hash } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { findActor, Refusal, resolveToken, type Caller } from '@countersign/contracts';
import { call, type ServiceCore } from '@countersign/messaging';
import { requireOwnPage, sessionSecretOf } from './console/cookie.ts';
import { SignIns, type Holder } from './console/sessions.ts';

/** How long a change to an actor or a token may take to be felt. */
const FRESH_MS = 2000;

export type Authenticate = (request: FastifyRequest) => Promise<Caller>;

/** By a bearer token or, where none is sent, by the console's cookie. */
export function authenticator(service: ServiceCore): Authenticate {
  const signIns = new SignIns(service);
  const fresh = { max: 10_000, ttl: FRESH_MS, ignoreFetchAbort: true };
  const byToken = new LRUCache<string, Caller>({ ...fresh, fetchMethod: (sha256) => callerOfToken(service, sha256) });

  return async (request) => {
    const { authorization } = request.headers;
    const token = /^Bearer +(\S+)$/i.exec(authorization ?? '')?.[1];
    if (token) return byToken.forceFetch(hash('sha256', token));

    const secret = sessionSecretOf(request);
    if (!secret) throw new Refusal(401, 'unauthenticated', 'Send the header "Authorization: Bearer <token>".');
    requireOwnPage(request);
    // Never cached, so that signing out holds at once on every replica.
    const holder = await signIns.findSession(secret);
    if (!holder) throw new Refusal(401, 'session_ended', 'This sign-in has ended. Sign in again.');
    return callerOfHolder(service, holder);
  };
}

export async function callerOfToken(service: ServiceCore, sha256: string): Promise<Caller> {
  const caller = await call(service, resolveToken, { sha256 });
  if (!caller) throw new Refusal(401, 'unauthenticated', 'This token is not valid. Ask an admin for a new one.');
  return caller;
}

export async function callerOfHolder(service: ServiceCore, { actor, token_sha256 }: Holder): Promise<Caller> {
  if (token_sha256) return callerOfToken(service, token_sha256);
  const caller = await call(service, findActor, { id: actor });
  if (!caller) throw new Refusal(401, 'actor_disabled', `${actor} is disabled. Ask an admin.`);
  return caller;
}
