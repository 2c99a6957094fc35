export { batchesOf } from './batches.ts';
export * from './client.ts';
export { isPassing, pause, type CallOptions, type ClientOptions } from './http.ts';
export { newKey } from './keys.ts';
