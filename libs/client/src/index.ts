export { batchesOf } from './batches.ts';
export * from './client.ts';
export { isPassing, pause, type CallOptions, type ClientOptions, type Fetch } from './http.ts';
export type { Callable } from './request.ts';
export { newKey } from './keys.ts';
