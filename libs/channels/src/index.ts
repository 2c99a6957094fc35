export type * from './adapter.ts';
export { messagesOf } from './messages-of.ts';
export * from './message-crypto.ts';
export { ADAPTERS } from './adapters.ts';
export * from './mcp/served-tools.ts';
