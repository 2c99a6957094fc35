import { hash } from 'node:crypto';
import type { FastifyInstance } from 'fastify';
import { createSignInLink, disableActor, endSessions, findActor, Refusal } from '@countersign/contracts';
import { SESSION_PATH, signInRequest, type Caller, type SessionView, type SignInRequest } from '@countersign/contracts';
import { call, retain, serve, type ServiceCore } from '@countersign/messaging';
import { callerOfHolder, callerOfToken, type Authenticate } from '../authenticate.ts';
import { requireOwnPage, SESSION_S, sessionCookie, sessionSecretOf } from './cookie.ts';
import { SignIns, type Holder } from './sessions.ts';

/** Call it before the operations are routed, since it adds a step to one of them. */
export function routeSignIn(app: FastifyInstance, service: ServiceCore, authenticate: Authenticate): void {
  const signIns = new SignIns(service);
  retain(service, 'sign-ins', () => signIns.forgetExpired());

  serve(service, createSignInLink, async ({ body }, { caller }) => {
    const { actor = caller.id, valid_s } = body;
    const invited = await call(service, findActor, { id: actor });
    if (!invited)
      throw new Refusal(404, 'actor_not_found', `"${actor}" is no actor, or is disabled. Create or enable it.`);
    requirePerson(invited);
    const { secret, expiresAt } = await signIns.issue('link', { actor, token_sha256: null }, valid_s);
    service.log.info({ actor, by: caller.id }, 'Made a sign-in link');
    // In the fragment, the code reaches no log, and a chat's link preview cannot use it up.
    const url = `${process.env.COUNTERSIGN_PUBLIC_URL ?? app.listeningOrigin}/sign-in#${secret}`;
    return { actor, url, expires_at: expiresAt.toISOString() };
  });

  serve(service, endSessions, ({ params }) => signIns.endAll(params.id).then(() => null));

  // A disabled actor's sessions are refused anyway. This keeps them ended if it is enabled again.
  app.addHook('onRoute', (route) => {
    if (route.url !== disableActor.http?.path.replace('{id}', ':id')) return;
    route.onSend = async ({ params }, { statusCode }) => {
      if (statusCode === 200) await signIns.endAll((params as { id: string }).id);
    };
  });

  async function holderFor(credential: SignInRequest): Promise<Holder> {
    if ('token' in credential) {
      const token_sha256 = hash('sha256', credential.token.trim());
      return { actor: (await callerOfToken(service, token_sha256)).id, token_sha256 };
    }
    const holder = await signIns.take('link', credential.code);
    if (holder) return holder;
    const advice = 'Ask an admin for another, or run `countersign console link`.';
    throw new Refusal(401, 'link_ended', `This link was used already, or has expired. ${advice}`);
  }

  app.get(SESSION_PATH, async (request, reply) => {
    reply.header('cache-control', 'no-store');
    return viewOf(
      await authenticate(request).catch((error: unknown) => {
        if (error instanceof Refusal && error.status === 401) return null;
        throw error;
      }),
    );
  });

  app.post(SESSION_PATH, { bodyLimit: 2000 }, async (request, reply) => {
    requireOwnPage(request);
    const { data } = signInRequest.safeParse(request.body);
    if (!data) throw new Refusal(400, 'invalid_request', "Send a link's `code`, or a `token`.");
    const holder = await holderFor(data);
    const caller = await callerOfHolder(service, holder);
    requirePerson(caller);
    const before = sessionSecretOf(request);
    if (before) await signIns.take('session', before);
    const { secret } = await signIns.issue('session', holder, SESSION_S);
    service.log.info({ actor: caller.id }, 'Signed in');
    reply.header('set-cookie', sessionCookie(request, secret));
    return viewOf(caller);
  });

  app.delete(SESSION_PATH, async (request, reply) => {
    requireOwnPage(request);
    const secret = sessionSecretOf(request);
    if (secret) await signIns.take('session', secret);
    reply.header('set-cookie', sessionCookie(request));
    return viewOf(null);
  });
}

function viewOf(caller: Caller | null): SessionView {
  const { COUNTERSIGN_PUBLIC_URL: public_url = null, COUNTERSIGN_TRACE_URL: trace_url = null } = caller
    ? process.env
    : {};
  return { caller, public_url, trace_url };
}

function requirePerson({ id, kind }: Caller): void {
  if (kind !== 'human') throw new Refusal(400, 'not_a_person', `${id} is of kind ${kind}. Only people sign in.`);
}
