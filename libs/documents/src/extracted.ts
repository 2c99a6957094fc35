export interface Extracted {
  /** The document's own title, where it has one. */
  readonly title?: string;
  readonly text: string;
  /** What was left out. */
  readonly note?: string;
}

/** Its message says why, and what to do. */
export class UnreadableFile extends Error {}
