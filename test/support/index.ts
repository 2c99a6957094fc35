export * from './alerts.ts';
export * from './broker.ts';
export * from './http.ts';
export * from './posts.ts';
export * from './system.ts';
export * from './traces.ts';
export * from './until.ts';
export * from './writing.ts';
