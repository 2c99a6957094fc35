// What `import … from 'countersign'` gives.
export * from '@countersign/contracts';
export * from './client.ts';
export { isPassing, type CallOptions, type ClientOptions } from './http.ts';
