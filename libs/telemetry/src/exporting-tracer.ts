import { ROOT_CONTEXT, SpanKind, SpanStatusCode, trace, type SpanContext } from '@opentelemetry/api';
import { parseTraceParent } from '@opentelemetry/core';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import type { Span, SpanOptions, Tracer } from './tracer.ts';

const KINDS = {
  internal: SpanKind.INTERNAL,
  server: SpanKind.SERVER,
  client: SpanKind.CLIENT,
  producer: SpanKind.PRODUCER,
  consumer: SpanKind.CONSUMER,
};

/** A provider per service, so that services sharing a process keep their own names. */
export function createExportingTracer(service: string): Tracer {
  const provider = new BasicTracerProvider({
    resource: resourceFromAttributes({ 'service.name': service, 'service.namespace': 'countersign' }),
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter())],
  });
  const tracer = provider.getTracer('countersign');

  function start(name: string, { parent, link, kind = 'internal', attributes }: SpanOptions): Span {
    const [parentContext, linkContext] = [remoteContext(parent), remoteContext(link)];
    const span = tracer.startSpan(
      name,
      { kind: KINDS[kind], attributes, links: linkContext ? [{ context: linkContext }] : [] },
      parentContext ? trace.setSpanContext(ROOT_CONTEXT, parentContext) : ROOT_CONTEXT,
    );
    const { traceId, spanId, traceFlags } = span.spanContext();
    return {
      traceparent: `00-${traceId}-${spanId}-${traceFlags.toString(16).padStart(2, '0')}`,
      end(result = {}) {
        if (result.attributes) span.setAttributes(result.attributes);
        if (result.error !== undefined) span.setStatus({ code: SpanStatusCode.ERROR, message: result.error });
        span.end();
      },
    };
  }

  return { start, shutdown: () => provider.shutdown() };
}

function remoteContext(traceparent: string | undefined): SpanContext | undefined {
  const context = traceparent === undefined ? null : parseTraceParent(traceparent);
  return context ? { ...context, isRemote: true } : undefined;
}
