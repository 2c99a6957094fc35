export type ExporterChoice = 'http/protobuf' | 'http/json' | 'zipkin';

/** What OpenTelemetry's standard variables ask for. With none of them set, nothing is exported. */
export function chooseExporter(env: NodeJS.ProcessEnv): ExporterChoice | undefined {
  const read = (name: string): string | undefined => env[`OTEL_${name}`]?.trim().toLowerCase() || undefined;
  const hasEndpoint = read('EXPORTER_OTLP_TRACES_ENDPOINT') ?? read('EXPORTER_OTLP_ENDPOINT');
  const exporter = read('TRACES_EXPORTER') ?? (hasEndpoint ? 'otlp' : 'none');
  if (read('SDK_DISABLED') === 'true' || exporter === 'none') return undefined;
  if (exporter === 'zipkin') return exporter;
  if (exporter !== 'otlp') throw new RangeError('Set OTEL_TRACES_EXPORTER to otlp, zipkin or none.');
  const protocol = read('EXPORTER_OTLP_TRACES_PROTOCOL') ?? read('EXPORTER_OTLP_PROTOCOL') ?? 'http/protobuf';
  if (protocol === 'http/protobuf' || protocol === 'http/json') return protocol;
  throw new RangeError(
    "Set OTEL_EXPORTER_OTLP_PROTOCOL to http/protobuf or http/json, and the endpoint to the collector's HTTP port, usually 4318.",
  );
}
