export { Clock } from './core/clock.ts';
export type { Ending, FaultHandle, FaultOptions, Faults, FaultTarget, Hold } from './core/faults.ts';
export type { Call, Post, Reply, Simulator, SimulatorOptions } from './core/types.ts';
export { startWebhookSimulator, type WebhookOptions, type WebhookSimulator } from './webhook/simulator.ts';
