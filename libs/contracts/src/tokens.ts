import { z } from 'zod';
import { scope } from './caller.ts';
import { filledText, instant, name, page, pageQuery } from './fields.ts';
import { operation } from './operation.ts';

export const tokenInfo = z.object({
  id: z.string(),
  actor: z.string(),
  name: z.string().nullable(),
  scopes: z.array(scope).nullable().describe('Null for all that its actor may do.'),
  state: z.enum(['active', 'expired', 'revoked']),
  expires_at: z.string().nullable(),
  created_at: z.string(),
});
export type TokenInfo = z.infer<typeof tokenInfo>;

const issuedToken = tokenInfo.extend({ token: z.string().describe('Shown only here.') });
const ofActor = z.object({ id: name });
const ofToken = z.object({ token_id: z.uuid() });

export const createToken = operation({
  service: 'task-service',
  name: 'tokens.create',
  access: 'admin',
  input: z.object({
    params: ofActor,
    body: z
      .strictObject({
        name: filledText(100).optional(),
        scopes: z.array(scope).min(1).max(scope.options.length).optional(),
        expires_at: instant.optional(),
      })
      .prefault({}),
  }),
  output: issuedToken,
  http: { method: 'POST', path: '/v1/actors/{id}/tokens', summary: 'Give an actor another token', statuses: [201] },
});

export const listTokens = operation({
  service: 'task-service',
  name: 'tokens.list',
  access: 'actor',
  input: z.object({ params: ofActor, query: z.strictObject(pageQuery) }),
  output: page(tokenInfo),
  http: { method: 'GET', path: '/v1/actors/{id}/tokens', summary: "Your tokens or, for an admin, anyone's" },
});

export const rotateToken = operation({
  service: 'task-service',
  name: 'tokens.rotate',
  access: 'actor',
  scope: scope.options,
  input: z.object({
    params: ofToken,
    body: z
      .strictObject({
        grace_s: z.number().int().min(0).max(604_800).default(0).describe('How long the old token goes on working.'),
      })
      .prefault({}),
  }),
  output: issuedToken,
  http: {
    method: 'POST',
    path: '/v1/tokens/{token_id}/rotate',
    summary: 'Replace the token in use or, for an admin, any; scopes and expiry stay',
    statuses: [201],
  },
});

export const revokeToken = operation({
  service: 'task-service',
  name: 'tokens.revoke',
  access: 'actor',
  scope: scope.options,
  input: z.object({ params: ofToken }),
  output: z.null(),
  http: {
    method: 'DELETE',
    path: '/v1/tokens/{token_id}',
    summary: "Revoke a token of yours or, for an admin, anyone's",
    statuses: [204],
  },
});

const BROKER_TIMEOUT_MS = 20_000;

export const rotateBrokerLogin = operation({
  service: 'task-service',
  name: 'tokens.rotate-broker-login',
  access: 'admin',
  input: z.object({ params: ofActor }),
  output: z.object({ nats_url: z.string().describe('Shown only here.') }),
  http: {
    method: 'POST',
    path: '/v1/actors/{id}/broker-login',
    summary: 'Give a source a new broker login, and end the old one',
    statuses: [201],
  },
  timeoutMs: BROKER_TIMEOUT_MS,
});

export const revokeBrokerLogin = operation({
  service: 'task-service',
  name: 'tokens.revoke-broker-login',
  access: 'admin',
  input: z.object({ params: ofActor }),
  output: z.null(),
  http: { method: 'DELETE', path: '/v1/actors/{id}/broker-login', summary: "End a source's login", statuses: [204] },
  timeoutMs: BROKER_TIMEOUT_MS,
});

export const disableActor = operation({
  service: 'task-service',
  name: 'actors.disable',
  access: 'admin',
  input: z.object({ params: ofActor }),
  output: z.object({
    id: z.string(),
    open_tickets: z.number().int().describe('Unfinished tickets that it executes or accepts. Reassign them.'),
  }),
  http: { method: 'POST', path: '/v1/actors/{id}/disable', summary: 'Stop an actor from acting or being given work' },
  timeoutMs: BROKER_TIMEOUT_MS,
});

export const enableActor = operation({
  service: 'task-service',
  name: 'actors.enable',
  access: 'admin',
  input: z.object({ params: ofActor }),
  output: z.null(),
  http: { method: 'POST', path: '/v1/actors/{id}/enable', summary: 'Let a disabled actor act again', statuses: [204] },
});
