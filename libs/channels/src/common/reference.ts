import { hash } from 'node:crypto';

/** A short last line that tells a message from another run's with the same text, where no hidden field can. */
export function referenceLine(key: string): string {
  return `ref ${hash('sha256', key).slice(0, 10)}`;
}
