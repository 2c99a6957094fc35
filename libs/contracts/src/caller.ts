import { z } from 'zod';
import { SERVICE_NAMES, type ServiceName } from './services.ts';

export const role = z.enum(['admin', 'coordinator', 'operator']);
export type Role = z.infer<typeof role>;

/** Who is asking, as resolved from a credential. */
export const caller = z.object({
  id: z.string(),
  kind: z.enum(['human', 'agent', 'system', 'service']),
  roles: z.array(role),
  pools: z.array(z.string()),
  speaks_for: z.array(z.string()),
  default_acceptor: z.string().nullable(),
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
