import { z } from 'zod';
import { caller, RESERVED_ACTORS, role, scope } from './caller.ts';
import { name, page, pageQuery } from './fields.ts';
import { SOURCE_NAME } from './subjects.ts';
import { operation } from './operation.ts';

const actorSettings = z.strictObject({
  kind: z.enum(['human', 'agent', 'system']),
  roles: z.array(role).max(3).default([]),
  pools: z.array(name).max(100).default([]),
  speaks_for: z.array(name).max(1000).default([]).describe('Actors that it may name as `actor` in a command.'),
  default_acceptor: name
    .nullable()
    .default(null)
    .describe('Accepts its tickets by default, and gets the blocked ones.'),
});

export const newActor = actorSettings
  .extend({ id: name.refine((id) => !RESERVED_ACTORS.includes(id), 'is reserved for a service') })
  .refine(({ id, kind }) => kind !== 'system' || SOURCE_NAME.test(id), {
    path: ['id'],
    error: 'of a system becomes part of a NATS subject: use ASCII letters, digits, _ and -',
  });

export const createActor = operation({
  service: 'task-service',
  name: 'actors.create',
  access: 'admin',
  input: z.object({ body: newActor }),
  output: z.object({
    actor: caller,
    token: z.string().describe('Shown only here.'),
    nats_url: z.string().optional().describe("A system's broker login, where Countersign runs the broker."),
  }),
  http: { method: 'POST', path: '/v1/actors', summary: 'Create an actor and its first token', statuses: [201] },
});

export const updateActor = operation({
  service: 'task-service',
  name: 'actors.update',
  access: 'admin',
  input: z.object({ params: z.object({ id: name }), body: actorSettings }),
  output: caller,
  http: { method: 'PUT', path: '/v1/actors/{id}', summary: "Replace an actor's roles, pools and delegations" },
});

export const listActors = operation({
  service: 'task-service',
  name: 'actors.list',
  access: 'actor',
  input: z.object({ query: z.strictObject(pageQuery) }),
  output: page(caller.extend({ disabled: z.boolean() })),
  http: { method: 'GET', path: '/v1/actors', summary: 'List actors' },
});

export const whoAmI = operation({
  service: 'task-service',
  name: 'actors.me',
  access: 'actor',
  scope: scope.options,
  input: z.object({}),
  output: caller,
  http: { method: 'GET', path: '/v1/me', summary: "The token's actor" },
});

/** Only a token's hash enters a message. */
export const resolveToken = operation({
  service: 'task-service',
  name: 'actors.resolve-token',
  access: 'service',
  input: z.object({ sha256: z.string() }),
  output: caller.nullable(),
});

export const findActor = operation({
  service: 'task-service',
  name: 'actors.find',
  access: 'service',
  input: z.object({ id: name }),
  output: caller.nullable(),
});
