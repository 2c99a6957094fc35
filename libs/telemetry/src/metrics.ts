import { Counter, Gauge, Histogram, Registry } from 'prom-client';

export type Labels = Readonly<Record<string, string>>;

/** A gauge's value, as read during a scrape. */
export interface Reading {
  readonly name: string;
  readonly help: string;
  readonly value: number;
  readonly labels?: Labels;
}

const PREFIX = 'countersign_';
const SECONDS_BUCKETS = [0.005, 0.025, 0.1, 0.5, 2.5, 10];
const LABEL_VALUES_MAX = 100;

/** One for the process. The label `service` tells apart the services that share it. */
const events = new Registry();

export function counter(name: string, help: string, labelNames: readonly string[]): Counter {
  return new Counter({ name: PREFIX + name, help, labelNames, registers: [events] });
}

export function secondsHistogram(name: string, help: string, labelNames: readonly string[]): Histogram {
  return new Histogram({ name: PREFIX + name, help, labelNames, buckets: SECONDS_BUCKETS, registers: [events] });
}

/** For a label whose values users choose: the first hundred keep their names, and the rest share one. */
export function boundedLabel(): (value: string) => string {
  const seen = new Set<string>();
  return (value) => {
    if (seen.size < LABEL_VALUES_MAX) seen.add(value);
    return seen.has(value) ? value : '(other)';
  };
}

/** The counters so far and these gauges, in Prometheus's text format. */
export async function exposition(readings: readonly Reading[]): Promise<{ type: string; text: string }> {
  const registry = Registry.merge([events]);
  const registers = [registry];
  for (const { name, help, value, labels = {} } of readings) {
    const known = registry.getSingleMetric(PREFIX + name) as Gauge | undefined;
    (known ?? new Gauge({ name: PREFIX + name, help, labelNames: Object.keys(labels), registers })).set(labels, value);
  }
  // The library's own process metrics would keep a 10 ms timer running in an idle service.
  const { user, system } = process.cpuUsage();
  new Counter({ name: 'process_cpu_seconds_total', help: 'CPU time used.', registers }).inc((user + system) / 1e6);
  new Gauge({ name: 'process_resident_memory_bytes', help: 'Memory in use.', registers }).set(
    process.memoryUsage.rss(),
  );
  return { type: registry.contentType, text: await registry.metrics() };
}
