import type { Attributes } from '@opentelemetry/api';
import { messageOf } from './log.ts';
import { isTraceparent, newTraceparent } from './traceparent.ts';

export interface SpanOptions {
  /** The `traceparent` to continue. Without a valid one, the span starts a trace. */
  readonly parent?: string;
  /** The `traceparent` of a related span in another trace. */
  readonly link?: string;
  readonly kind?: 'internal' | 'server' | 'client' | 'producer' | 'consumer';
  readonly attributes?: Attributes;
}

export interface Span {
  /** What to pass on to the next step. */
  readonly traceparent: string;
  end(result?: { error?: string; attributes?: Attributes }): void;
}

/** Context is passed by hand, never ambiently, because one batch holds items of many traces. */
export interface Tracer {
  start(name: string, options: SpanOptions): Span;
  shutdown(): Promise<void>;
}

/** Ends the span when `work` ends, with its error if it throws. */
export async function within<Result>(span: Span, work: (traceparent: string) => Promise<Result>): Promise<Result> {
  try {
    const result = await work(span.traceparent);
    span.end();
    return result;
  } catch (error) {
    span.end({ error: messageOf(error) });
    throw error;
  }
}

const propagateOnly: Tracer = {
  start: (_name, { parent }) => ({ traceparent: isTraceparent(parent) ? parent : newTraceparent(), end: () => {} }),
  shutdown: () => Promise.resolve(),
};

/** Exports spans when the standard OTLP variables name an endpoint. Trace ids flow either way. */
export async function createTracer(service: string): Promise<Tracer> {
  const { OTEL_EXPORTER_OTLP_ENDPOINT, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT, OTEL_SDK_DISABLED } = process.env;
  if (OTEL_SDK_DISABLED === 'true' || !(OTEL_EXPORTER_OTLP_ENDPOINT || OTEL_EXPORTER_OTLP_TRACES_ENDPOINT)) {
    return propagateOnly;
  }
  const { createExportingTracer } = await import('./exporting-tracer.ts');
  return createExportingTracer(service);
}
