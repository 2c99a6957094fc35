export * from './connect.ts';
export * from './errors.ts';
export * from './migrate.ts';
export * from './page.ts';
export * from './reseal.ts';
export * from './rowset.ts';
export * from './secret-box.ts';
export { HOT } from './hot.ts';
