export { labelled } from './draft.ts';
export type { NoPost } from './failure.ts';
export type { Assignment } from './prompt.ts';
export { writePost } from './write.ts';
