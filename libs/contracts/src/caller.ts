import { z } from 'zod';
import { Refusal } from './refusal.ts';
import { SERVICE_NAMES, type ServiceName } from './services.ts';

export const role = z.enum(['admin', 'coordinator', 'operator']);
export type Role = z.infer<typeof role>;

/** What a token may be limited to. A scope grants nothing that its actor lacks. */
export const scope = z.enum(['read', 'request', 'work', 'judge', 'manage']);
export type Scope = z.infer<typeof scope>;

/** Who is asking, as resolved from a credential. */
export const caller = z.object({
  id: z.string(),
  kind: z.enum(['human', 'agent', 'system', 'service']),
  roles: z.array(role),
  pools: z.array(z.string()),
  speaks_for: z.array(z.string()),
  default_acceptor: z.string().nullable(),
  token_id: z.string().optional().describe('The token in use.'),
  scopes: z.array(scope).optional().describe('Present when that token is limited.'),
});
export type Caller = z.infer<typeof caller>;

/** The actor of events that the ledger makes by itself. */
export const LEDGER_ACTOR = 'ledger';
export const RESERVED_ACTORS: readonly string[] = [...SERVICE_NAMES, LEDGER_ACTOR];

export function serviceCaller(id: ServiceName | typeof LEDGER_ACTOR): Caller {
  return { id, kind: 'service', roles: [], pools: [], speaks_for: [], default_acceptor: null };
}

/** An admin holds every role. No role lets anyone execute or accept a ticket. */
export function hasRole({ roles }: Pick<Caller, 'roles'>, wanted: Role): boolean {
  return roles.includes(wanted) || roles.includes('admin');
}

/**
 * Whether an address that is being saved may lead to public hosts only. That depends on who entered it, so an
 * unchanged one stays as it was: neither does an operator's edit break an admin's, nor an admin's vouch for an operator's.
 */
export function isPublicOnly(saver: Pick<Caller, 'roles'>, ofUnchanged: boolean | undefined): boolean {
  return ofUnchanged ?? !hasRole(saver, 'admin');
}

export function hasScope({ scopes }: Pick<Caller, 'scopes'>, wanted: Scope): boolean {
  return scopes?.includes(wanted) ?? true;
}

export function lacksScope(wanted: readonly Scope[]): string {
  return `This needs a token with the scope ${wanted.join(' or ')}. Ask an admin for one.`;
}

/** Throws unless the caller's token has one of these scopes. */
export function requireScope(who: Pick<Caller, 'scopes'>, ...wanted: Scope[]): void {
  if (!wanted.some((one) => hasScope(who, one))) throw new Refusal(403, 'scope_required', lacksScope(wanted));
}
