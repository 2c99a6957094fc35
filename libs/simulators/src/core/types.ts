import type { IncomingHttpHeaders } from 'node:http';
import type { Clock } from './clock.ts';
import type { Faults } from './faults.ts';

/** What readers would really see. */
export interface Post {
  id: string;
  at: number;
  title?: string;
  /** After the platform's own cutting and unescaping. */
  text: string;
  recipients: string[];
  /** Who would be pinged: user ids, or `all`. */
  mentions: string[];
  /** The platform's name for the kind of message. */
  format: string;
  url?: string;
  /** The sender's dedupe key, where the platform takes one. */
  key?: string;
  /** The addresses of the images that survived. */
  images?: string[];
}

export interface Reply {
  /** 200 unless given. */
  status?: number;
  headers?: Record<string, string>;
  /** A string or Buffer goes out as it is, and anything else as JSON. */
  body?: unknown;
}

export interface Call {
  at: number;
  endpoint: string;
  method: string;
  path: string;
  query: Record<string, string>;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
  text: string;
  /** Undefined unless the body is a JSON object. */
  json: Record<string, unknown> | undefined;
  /** What the platform answered, or would have if a fault had not lost the answer. */
  reply?: Reply;
}

export interface SimulatorOptions {
  /** A free one unless given. */
  port?: number;
  /** Loopback unless given. */
  host?: string;
  /** Turn off for long runs: `requests` then stays empty. */
  recordRequests?: boolean;
  /** To share one time between simulators. */
  clock?: Clock;
}

export interface Simulator<Endpoint extends string = string, Switches = object> {
  /** What a channel is given: the webhook address of a robot or receiver, otherwise `baseUrl`. */
  url: string;
  /** `http://127.0.0.1:PORT`. */
  baseUrl: string;
  posts: Post[];
  requests: Call[];
  faults: Faults<Endpoint>;
  clock: Clock;
  /** Set through the options at the start, or assigned at any time. */
  switches: Switches;
  close(): Promise<void>;
}
