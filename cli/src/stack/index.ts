export { findAccess, localAccess, type Access } from './access.ts';
export { findProgram } from './binaries.ts';
export type { Child } from './child.ts';
export { defaultDataDir, demoDataDir } from './folders.ts';
export { startServers, type Servers, type ServersOptions } from './servers.ts';
export { keepBroker, startStack, stopRequested, type Stack, type StackOptions } from './stack.ts';
export { freePort } from './ports.ts';
