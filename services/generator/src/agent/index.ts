export { labelled, unlabelled } from './draft.ts';
export type { Setback } from './failure.ts';
export type { Assignment } from './prompt.ts';
export { writePost } from './write.ts';
