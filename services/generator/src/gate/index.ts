export { explainFindings, inspect, POST_CHARS_MAX, type Finding, type RecentPost } from './gate.ts';
