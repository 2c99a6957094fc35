import { Agent, buildConnector, fetch, type RequestInit } from 'undici';
import { publicConnector } from './public-connector.ts';

const CONNECT_TIMEOUT_MS = 5_000;
const REPLY_BYTES_MAX = 8 * 1024 * 1024;

const failuresToConnect = new WeakSet<Error>();
const anywhere = agentOn(buildConnector({ timeout: CONNECT_TIMEOUT_MS }));
const toPublic = agentOn(publicConnector({ timeout: CONNECT_TIMEOUT_MS }));

function agentOn(connect: buildConnector.connector): Agent {
  return new Agent({
    connect: (target, done) =>
      connect(target, (...outcome) => {
        if (outcome[0]) failuresToConnect.add(outcome[0]);
        done(...outcome);
      }),
    maxResponseSize: REPLY_BYTES_MAX,
  });
}

/** Whether a request failed before any byte of it left. Its code does not tell: a reset may come before or after. */
export function failedToConnect(error: unknown): boolean {
  return failuresToConnect.has(error as Error);
}

/** Connections for a saved address. `publicOnly` holds unless an admin entered it. */
export function agentFor(publicOnly: boolean): Agent {
  return publicOnly ? toPublic : anywhere;
}

/** The same for an SDK that takes a `fetch`. */
export function fetchFor(publicOnly: boolean): typeof globalThis.fetch {
  const dispatcher = agentFor(publicOnly);
  return ((url: string | URL, init?: RequestInit) =>
    fetch(url, { ...init, dispatcher })) as unknown as typeof globalThis.fetch;
}
