import { z } from 'zod';
import { caller } from './caller.ts';
import { name, text } from './fields.ts';
import { operation } from './operation.ts';

export const createSignInLink = operation({
  service: 'gateway',
  name: 'console.link',
  access: 'admin',
  input: z.object({
    body: z
      .strictObject({
        actor: name.optional().describe('The person to invite; by default the caller.'),
        valid_s: z.number().int().min(1).max(604_800).default(3600),
      })
      .prefault({}),
  }),
  output: z.object({ actor: z.string(), url: z.string().describe('Shown only here.'), expires_at: z.string() }),
  http: {
    method: 'POST',
    path: '/v1/sign-in-links',
    summary: 'Make a link that signs a person in to the console, once',
    statuses: [201],
  },
});

export const endSessions = operation({
  service: 'gateway',
  name: 'console.sign-out',
  access: 'admin',
  input: z.object({ params: z.object({ id: name }) }),
  output: z.null(),
  http: {
    method: 'DELETE',
    path: '/v1/actors/{id}/sessions',
    summary: 'Sign a person out of every browser, and void their unused links',
    statuses: [204],
  },
});

/** The console's own route, outside the API: GET reads the session, POST starts one and DELETE ends it. */
export const SESSION_PATH = '/session';

export const signInRequest = z.union([z.strictObject({ code: text(200) }), z.strictObject({ token: text(500) })]);
export type SignInRequest = z.infer<typeof signInRequest>;

export const sessionView = z.object({
  caller: caller.nullable(),
  public_url: z.string().nullable(),
  /** Where a trace can be seen, with `{trace_id}` in it. */
  trace_url: z.string().nullable(),
});
export type SessionView = z.infer<typeof sessionView>;
