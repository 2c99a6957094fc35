import type { z } from 'zod';
import type { Role, Scope } from './caller.ts';
import type { ServiceName } from './services.ts';

export interface HttpRoute<Output> {
  readonly method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** With parameters in braces, as in OpenAPI. */
  readonly path: string;
  readonly summary: string;
  /** The statuses of success; `[200]` when absent. `status` picks one where there are several. */
  readonly statuses?: readonly number[];
  status?(output: Output): number;
  /** The body as OpenAPI shows it, where the service checks its items one by one instead of as a whole. */
  readonly documentedBody?: z.ZodType;
  /** Which side is a stream of bytes instead of JSON. The gateway has a route of its own for such an operation. */
  readonly bytes?: 'request' | 'response';
}

/**
 * One request that a service answers over NATS. With `http` it is also a route of the gateway, in OpenAPI and in the
 * client; its input is then an object of `params`, `query` and `body`.
 */
export interface Operation<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType> {
  readonly service: ServiceName;
  readonly name: string;
  /** Who may call: any actor, one with this role, or only another service. */
  readonly access: 'actor' | Role | 'service';
  /** A limited token needs this scope, or one of these. By default `read` for a GET, and otherwise `manage`. */
  readonly scope?: Scope | readonly Scope[];
  readonly input: Input;
  readonly output: Output;
  readonly http?: HttpRoute<z.output<Output>>;
  /** The input holds secrets, so it is sealed before it enters a message. */
  readonly sealed?: boolean;
  readonly timeoutMs?: number;
  /** It may wait a long time, so its service is told when the caller hangs up. */
  readonly waits?: boolean;
  /** Calls that are made together share a message, and so wait for one another. */
  readonly grouped?: boolean;
}

export function operation<Input extends z.ZodType, Output extends z.ZodType>(
  definition: Operation<Input, Output>,
): Operation<Input, Output> {
  return definition;
}

/** 201 when the request made the thing, and 200 when it was there already. */
export const createdOrReplaced = {
  statuses: [200, 201],
  status: ({ created }: { created: boolean }): number => (created ? 201 : 200),
};

/** A live check waits on a platform, sometimes for several calls. */
export const LIVE_CHECK_TIMEOUT_MS = 45_000;
