export * from './connect.ts';
export * from './errors.ts';
export * from './migrate.ts';
export * from './page.ts';
export * from './pipeline.ts';
export * from './reseal.ts';
export * from './rowset.ts';
export * from './secret-box.ts';
export { HOT, WITHOUT_FSYNC } from './hot.ts';
