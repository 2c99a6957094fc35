import { parse, serialize } from 'cookie';
import type { FastifyRequest } from 'fastify';
import { Refusal } from '@countersign/contracts';

export const SESSION_S = 30 * 86_400;

function isSecure({ headers }: FastifyRequest): boolean {
  const published = URL.parse(process.env.COUNTERSIGN_PUBLIC_URL ?? '');
  return (
    headers['x-forwarded-proto'] === 'https' || (published?.protocol === 'https:' && published.host === headers.host)
  );
}

/** Browsers share a host's cookies among its ports, so two stacks on one machine need two names. */
function nameFor(request: FastifyRequest): string {
  return `${isSecure(request) ? '__Host-' : ''}countersign${request.port || ''}`;
}

export function sessionSecretOf(request: FastifyRequest): string | undefined {
  return parse(request.headers.cookie ?? '')[nameFor(request)];
}

/** With no secret, it removes the cookie. */
export function sessionCookie(request: FastifyRequest, secret?: string): string {
  return serialize(nameFor(request), secret ?? '', {
    path: '/',
    httpOnly: true,
    sameSite: 'strict',
    secure: isSecure(request),
    maxAge: secret ? SESSION_S : 0,
  });
}

/**
 * A form on another page could post JSON as text/plain, which the gateway would read, and SameSite counts other ports
 * and subdomains as ours. Only a script on our own origin can set this header, since no preflight is ever answered.
 */
export function requireOwnPage({ method, headers }: FastifyRequest): void {
  const isForeign = ['same-site', 'cross-site'].includes(String(headers['sec-fetch-site']));
  const onlyReads = method === 'GET' || method === 'HEAD';
  if (!isForeign && (onlyReads || headers['x-requested-with'] === 'countersign')) return;
  throw new Refusal(403, 'foreign_origin', "Only the console's own pages may use its sign-in. Send a token instead.");
}
