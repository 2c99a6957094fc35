export { chooseExporter } from './exporter-choice.ts';
export * from './log.ts';
export * from './traceparent.ts';
export * from './tracer.ts';
