import { ROOT_CONTEXT, SpanKind, SpanStatusCode, trace, type SpanContext } from '@opentelemetry/api';
import { parseTraceParent, setGlobalErrorHandler } from '@opentelemetry/core';
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import { BasicTracerProvider, BatchSpanProcessor, type SpanExporter } from '@opentelemetry/sdk-trace-base';
import type { ExporterChoice } from './exporter-choice.ts';
import type { Logger } from './log.ts';
import type { Span, SpanOptions, Tracer } from './tracer.ts';

const KINDS = {
  internal: SpanKind.INTERNAL,
  server: SpanKind.SERVER,
  client: SpanKind.CLIENT,
  producer: SpanKind.PRODUCER,
  consumer: SpanKind.CONSUMER,
};

const EXPORTERS: Record<ExporterChoice, () => Promise<SpanExporter>> = {
  'http/protobuf': async () => new (await import('@opentelemetry/exporter-trace-otlp-proto')).OTLPTraceExporter(),
  'http/json': async () => new (await import('@opentelemetry/exporter-trace-otlp-http')).OTLPTraceExporter(),
  zipkin: async () => new (await import('@opentelemetry/exporter-zipkin')).ZipkinExporter(),
};
const WARNING_GAP_MS = 60_000;

/** A provider per service, so that services sharing a process keep their own names. */
export async function createExportingTracer(service: string, choice: ExporterChoice, log: Logger): Promise<Tracer> {
  let warnedAt = 0;
  // By itself the SDK drops a failed export without a word.
  setGlobalErrorHandler((err) => {
    if (Date.now() - warnedAt < WARNING_GAP_MS) return;
    warnedAt = Date.now();
    log.warn({ err }, 'Spans could not be exported and are lost. Check the collector and the OTEL_ variables');
  });
  const provider = new BasicTracerProvider({
    resource: defaultResource()
      .merge(resourceFromAttributes({ 'service.name': service, 'service.namespace': 'countersign' }))
      .merge(detectResources({ detectors: [envDetector] })),
    spanProcessors: [new BatchSpanProcessor(await EXPORTERS[choice]())],
  });
  const sdk = provider.getTracer('countersign');

  function start(name: string, { parent, link, kind = 'internal', attributes, startedAt }: SpanOptions): Span {
    const [parentContext, linkContext] = [remoteContext(parent), remoteContext(link)];
    const span = sdk.startSpan(
      name,
      { kind: KINDS[kind], attributes, startTime: startedAt, links: linkContext ? [{ context: linkContext }] : [] },
      parentContext ? trace.setSpanContext(ROOT_CONTEXT, parentContext) : ROOT_CONTEXT,
    );
    const { traceId, spanId, traceFlags } = span.spanContext();
    return {
      traceparent: `00-${traceId}-${spanId}-${traceFlags.toString(16).padStart(2, '0')}`,
      tracer,
      end(result = {}) {
        if (result.attributes) span.setAttributes(result.attributes);
        if (result.error !== undefined) span.setStatus({ code: SpanStatusCode.ERROR, message: result.error });
        span.end();
      },
    };
  }

  const tracer: Tracer = { exports: true, start, shutdown: () => provider.shutdown() };
  return tracer;
}

function remoteContext(traceparent: string | undefined): SpanContext | undefined {
  const context = traceparent === undefined ? null : parseTraceParent(traceparent);
  return context ? { ...context, isRemote: true } : undefined;
}
