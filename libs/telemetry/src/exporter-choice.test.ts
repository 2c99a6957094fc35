import { expect, it } from 'vitest';
import { chooseExporter } from './exporter-choice.ts';

const endpoint = { OTEL_EXPORTER_OTLP_ENDPOINT: 'http://127.0.0.1:4318' };

it.each([
  [{}, undefined],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: '' }, undefined],
  [endpoint, 'http/protobuf'],
  [{ OTEL_TRACES_EXPORTER: 'OTLP' }, 'http/protobuf'],
  [{ ...endpoint, OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc', OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: 'http/json' }, 'http/json'],
  [{ ...endpoint, OTEL_TRACES_EXPORTER: 'none' }, undefined],
  [{ ...endpoint, OTEL_SDK_DISABLED: 'True' }, undefined],
  [{ OTEL_TRACES_EXPORTER: 'zipkin' }, 'zipkin'],
])('reads %j as %s', (env, choice) => {
  expect(chooseExporter(env)).toBe(choice);
});

it('refuses what it cannot do, and says what it can', () => {
  expect(() => chooseExporter({ ...endpoint, OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' })).toThrow('4318');
  expect(() => chooseExporter({ OTEL_TRACES_EXPORTER: 'jaeger' })).toThrow('otlp, zipkin or none');
});
