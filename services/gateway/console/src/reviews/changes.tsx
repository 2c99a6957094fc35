import { diffArrays } from 'diff';
import type { ReactNode } from 'react';
import type { Post } from '@countersign/contracts';

const words = new Intl.Segmenter('zh', { granularity: 'word' });
const DIFF_MS_MAX = 300;

function wordsOf({ title, text, article }: Post): string[] {
  const whole = [title, article?.digest, text].filter(Boolean).join('\n\n');
  return Array.from(words.segment(whole), ({ segment }) => segment);
}

export default function Changes({ before, after }: { before: Post; after: Post }): ReactNode {
  const [old, current] = [wordsOf(before), wordsOf(after)];
  // Long texts with little in common take too long to align, and show as one replaced by the other.
  const parts = diffArrays(old, current, { timeout: DIFF_MS_MAX }) ?? [
    { value: old, removed: true, added: false },
    { value: current, removed: false, added: true },
  ];
  return (
    <p className="text">
      {parts.map(({ value, added, removed }, at) => {
        const Mark = added ? 'ins' : removed ? 'del' : 'span';
        return <Mark key={at}>{value.join('')}</Mark>;
      })}
    </p>
  );
}
