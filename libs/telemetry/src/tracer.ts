import { AsyncLocalStorage } from 'node:async_hooks';
import type { Attributes } from '@opentelemetry/api';
import { chooseExporter } from './exporter-choice.ts';
import { messageOf, type Logger } from './log.ts';
import { isTraceparent, newTraceparent } from './traceparent.ts';

export interface SpanOptions {
  /** The `traceparent` to continue. Without a valid one, the span starts a trace. */
  readonly parent?: string;
  /** The `traceparent` of a related span in another trace. */
  readonly link?: string;
  readonly kind?: 'internal' | 'server' | 'client' | 'producer' | 'consumer';
  readonly attributes?: Attributes;
  /** In milliseconds since 1970, for work that began before its trace was known. */
  readonly startedAt?: number;
}

export interface Span {
  /** What to pass on to the next step. */
  readonly traceparent: string;
  /** Only on a span that is exported. */
  readonly tracer?: Tracer;
  end(result?: { error?: string; attributes?: Attributes }): void;
}

/** Context is passed by hand, because one batch holds items of many traces. */
export interface Tracer {
  /** False when spans go nowhere, so that hot paths can skip making them. */
  readonly exports: boolean;
  start(name: string, options: SpanOptions): Span;
  shutdown(): Promise<void>;
}

const enclosing = new AsyncLocalStorage<Span>();

/** Ends the span when `work` ends, with its error if it throws. All of `work` must belong to that one trace. */
export async function within<Result>(span: Span, work: (traceparent: string) => Promise<Result>): Promise<Result> {
  try {
    const result = await (span.tracer ? enclosing.run(span, work, span.traceparent) : work(span.traceparent));
    span.end();
    return result;
  } catch (error) {
    span.end({ error: messageOf(error) });
    throw error;
  }
}

/** A child of the enclosing `within`, for a call made too deep to be handed its context. Undefined unless exported. */
export function startInner(name: string, options: () => Omit<SpanOptions, 'parent'>): Span | undefined {
  const outer = enclosing.getStore();
  return outer?.tracer?.start(name, { ...options(), parent: outer.traceparent });
}

const propagateOnly: Tracer = {
  exports: false,
  start: (_name, { parent }) => ({ traceparent: isTraceparent(parent) ? parent : newTraceparent(), end: () => {} }),
  shutdown: () => Promise.resolve(),
};

/** Loads the SDK only if the standard variables ask for an export. Trace ids flow either way. */
export async function createTracer(service: string, log: Logger): Promise<Tracer> {
  const choice = chooseExporter(process.env);
  if (!choice) return propagateOnly;
  const { createExportingTracer } = await import('./exporting-tracer.ts');
  return createExportingTracer(service, choice, log);
}
