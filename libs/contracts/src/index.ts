export * from './channel-kinds.ts';
