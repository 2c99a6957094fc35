export type * from './adapter.ts';
export { messagesOf } from './messages-of.ts';
export * from './message-crypto.ts';
export { ADAPTERS } from './adapters.ts';
export * from './mcp/served-tools.ts';
export { explainError } from './explain-error.ts';
export { heldToPolicy, sentPartOf } from './look-up.ts';
export { ChannelStore, type ChannelVersion, type CurrentChannel } from './store/channel-store.ts';
export { channelMigrations, CHANNELS_SCHEMA } from './store/tables.ts';
