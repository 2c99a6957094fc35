// What the tests and benchmarks use of the local stack.
export type { Access } from './access.ts';
export { findProgram } from './binaries.ts';
export { freePort } from './ports.ts';
export { startServers, type Servers } from './servers.ts';
export { keepBroker, startStack, type StackOptions } from './stack.ts';
