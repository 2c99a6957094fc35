import {
  DiscardPolicy,
  JetStreamApiCodes,
  JetStreamApiError,
  RetentionPolicy,
  type StreamConfig,
} from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import {
  EVENTS_STREAM,
  EVENTS_SUBJECT,
  INTAKE_PREFIX,
  INTAKE_STREAM,
  RESULTS_PREFIX,
  resultsStream,
  WORK_PREFIX,
  WORK_STREAM,
} from '@countersign/contracts';
import { viaBroker } from './outage.ts';
import type { ServiceCore } from './service.ts';

const MIB = 1024 * 1024;
const WEEK_MS = 7 * 24 * 3600 * 1000;

type StreamSpec = Partial<StreamConfig> & { name: string };

/** When full, a queue refuses new messages rather than drop unread ones. */
const queue = { retention: RetentionPolicy.Workqueue, discard: DiscardPolicy.New, max_bytes: 512 * MIB };
/** A feed drops its oldest messages, so that an absent reader never stops the ledger. */
const feed = { retention: RetentionPolicy.Limits, discard: DiscardPolicy.Old, max_age: nanos(WEEK_MS) };

export function streamFor(subject: string): StreamSpec {
  if (subject.startsWith(WORK_PREFIX)) return { name: WORK_STREAM, subjects: [`${WORK_PREFIX}>`], ...queue };
  if (subject.startsWith(INTAKE_PREFIX)) return { name: INTAKE_STREAM, subjects: [`${INTAKE_PREFIX}*`], ...queue };
  if (subject === EVENTS_SUBJECT) return { name: EVENTS_STREAM, subjects: [subject], ...feed, max_bytes: 1024 * MIB };
  if (subject.startsWith(RESULTS_PREFIX)) {
    // Bounded by count: the broker reserves `max_bytes` of disk for each stream, which would cap the number of sources.
    return {
      name: resultsStream(subject.slice(RESULTS_PREFIX.length)),
      subjects: [subject],
      ...feed,
      max_msgs: 500_000,
    };
  }
  throw new Error(`No stream holds the subject ${subject}`);
}

/** Creates the subject's stream if it is absent. One that exists keeps the limits that an operator gave it. */
export function ensureStream({ streams }: ServiceCore, subject: string): Promise<unknown> {
  const spec = { num_replicas: Number(process.env.COUNTERSIGN_STREAM_REPLICAS ?? 1), ...streamFor(subject) };
  return viaBroker(
    streams.streams.info(spec.name).catch((error: unknown) => {
      if (error instanceof JetStreamApiError && error.code === JetStreamApiCodes.StreamNotFound)
        return streams.streams.add(spec);
      throw error;
    }),
  );
}
