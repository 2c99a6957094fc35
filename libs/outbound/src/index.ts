export * from './connections.ts';
export * from './public-connector.ts';
