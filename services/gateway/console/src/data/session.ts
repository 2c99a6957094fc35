import { createContext, use } from 'react';
import { hasRole, hasScope, problem, Refusal, SESSION_PATH } from '@countersign/contracts';
import type { Caller, Role, SessionView, SignInRequest } from '@countersign/contracts';
import { queries, SESSION_KEY } from './api.ts';

export type Session = SessionView & { caller: Caller };
export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('This part of the console needs a sign-in.');
  return session;
}

/** Whether to offer what needs this role. The services check for themselves. */
export function useMay(role: Role): boolean {
  const { caller } = useSession();
  return hasRole(caller, role) && hasScope(caller, 'manage');
}

export async function askSession(method: 'GET' | 'POST' | 'DELETE', body?: SignInRequest): Promise<SessionView> {
  const headers = { 'x-requested-with': 'countersign', ...(body && { 'content-type': 'application/json' }) };
  const response = await fetch(SESSION_PATH, { method, headers, ...(body && { body: JSON.stringify(body) }) });
  if (!response.ok) throw Refusal.from(problem.parse(await response.json()));
  return (await response.json()) as SessionView;
}

/** Signs in or, with no credential, out. Nothing that the last person read is kept. */
export async function changeSession(credential?: SignInRequest): Promise<void> {
  const session = await askSession(credential ? 'POST' : 'DELETE', credential);
  queries.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== SESSION_KEY[0] });
  queries.setQueryData(SESSION_KEY, session);
}
