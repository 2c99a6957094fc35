// What a source may ask of JetStream. The broker's permissions see only subjects, so they can neither refuse a push
// consumer, which delivers to any subject it names, nor keep two sources' consumers apart on the shared event stream.
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { EVENTS_STREAM, EVENTS_SUBJECT, resultsStream, resultsSubject } from '@countersign/contracts';

export type Verdict =
  /** Its answers go straight from the broker to the source. */
  | { readonly kind: 'pull'; readonly subject: string }
  /** Its one answer comes back through `asSourceSeesIt`. */
  | { readonly kind: 'ask'; readonly subject: string; readonly body?: string }
  /** Answered without the broker. */
  | { readonly kind: 'tell'; readonly answer: object };

const REQUEST =
  /^(?<verb>ACK|API\.STREAM\.INFO|API\.CONSUMER\.(?:MSG\.NEXT|DURABLE\.CREATE|CREATE|INFO|DELETE))\.(?<stream>[^.]+)(?:\.(?<consumer>[^.]+))?/;

/** Lower case only, since the server reads `Deliver_Subject` as `deliver_subject`. */
const fields = z.record(z.string().regex(/^[a-z_]+$/), z.unknown());
const creation = z.object({ config: fields, action: z.string().optional(), pedantic: z.boolean().optional() });
const lookup = z.object({ subject: z.string().optional() });

/** No source's name holds a tilde, so no two sources' consumers can share a name. */
const prefixOf = (source: string): string => `${source}~`;
export const apiError = (code: number, description: string): object => ({ error: { code, description } });
const refuse = (reason: string): Verdict => ({ kind: 'tell', answer: apiError(403, reason) });

/** `request` is the subject that the source used, less `$JS.`. */
export function judge(source: string, request: string, body: string): Verdict {
  if (request === 'API.INFO') return { kind: 'ask', subject: '$JS.API.INFO' };
  if (request === 'API.STREAM.NAMES') return { kind: 'tell', answer: streamNames(source, body) };
  const { verb, stream, consumer = randomUUID() } = REQUEST.exec(request)?.groups ?? {};
  if (!verb || (stream !== EVENTS_STREAM && stream !== resultsStream(source))) {
    return refuse(`This login may only read ${resultsStream(source)} and ${EVENTS_STREAM}, through its own consumers.`);
  }
  if (verb === 'API.STREAM.INFO') return { kind: 'ask', subject: `$JS.${verb}.${stream}` };
  if (verb === 'ACK') {
    return consumer.startsWith(prefixOf(source))
      ? { kind: 'ask', subject: `$JS.${request}`, body }
      : refuse("That message was delivered to another login's consumer.");
  }
  const name = prefixOf(source) + consumer;
  const subject = `$JS.${verb}.${stream}.${name}`;
  if (verb.endsWith('NEXT')) return { kind: 'pull', subject };
  if (!verb.endsWith('CREATE')) return { kind: 'ask', subject };

  const parsed = creation.safeParse(JSON.parse(body));
  if (!parsed.success) return refuse('The body must be {"config": {...}}, with field names in lower case.');
  const { config } = parsed.data;
  if (config.deliver_subject)
    return refuse('This login cannot make push consumers. Leave out deliver_subject, and pull.');
  const renamed = { ...config, name, ...(config.durable_name ? { durable_name: name } : {}) };
  return { kind: 'ask', subject, body: JSON.stringify({ ...parsed.data, stream_name: stream, config: renamed }) };
}

/** Clients ask this to find the stream that holds a subject. */
function streamNames(source: string, body: string): object {
  const { subject } = lookup.parse(JSON.parse(body || '{}'));
  const streams = [
    { name: EVENTS_STREAM, holds: EVENTS_SUBJECT },
    { name: resultsStream(source), holds: resultsSubject(source) },
  ].flatMap(({ name, holds }) => (!subject || subject === holds ? [name] : []));
  return { total: streams.length, offset: 0, limit: streams.length, streams };
}

/** The broker's answer, with consumers under the names that the source gave them. */
export function asSourceSeesIt(source: string, answer: string): string {
  return answer.replaceAll(`name":"${prefixOf(source)}`, 'name":"');
}
