import { useQueries } from '@tanstack/react-query';
import { lazy, Suspense, type ReactNode } from 'react';
import { getSourcePassage, type Post, type SourcePassage, type Writing } from '@countersign/contracts';
import { api } from '../data/api.ts';
import { formatCount } from '../text/format.ts';
import { t } from '../text/language.ts';
import { Json } from '../ui/marks.tsx';
import { Failure, Fold, Notice } from '../ui/page.tsx';
import { StoredImage } from './stored-image.tsx';

const Markdown = lazy(() => import('./markdown.tsx'));

export function PostPreview({ post: { title, text, article }, asChat }: { post: Post; asChat?: boolean }): ReactNode {
  const extras = asChat ? undefined : article;
  return (
    <article className={asChat ? 'post chat' : 'post'}>
      {extras?.cover && <StoredImage sha256={extras.cover} alt={t('Cover', '封面')} />}
      <h3>{title}</h3>
      {(extras?.author || extras?.digest) && (
        <small>{[extras.author, extras.digest].filter(Boolean).join(' · ')}</small>
      )}
      <Suspense fallback={<p className="text">{text}</p>}>
        <Markdown>{text}</Markdown>
      </Suspense>
    </article>
  );
}

export function Passage({ source, text }: { source: readonly string[]; text: string }): ReactNode {
  return (
    <div className="card">
      <small>{[...new Set(source)].filter(Boolean).join(' › ')}</small>
      <p className="text">{text}</p>
    </div>
  );
}

/** How a model came to a text. Passages that are not given are fetched. */
export function Sources({
  writing,
  passages = [],
}: {
  writing?: Writing | null;
  passages?: readonly SourcePassage[];
}): ReactNode {
  const given = passages.filter(({ id }) => writing?.passages.includes(id));
  const fetched = useQueries({
    queries: (writing?.passages ?? [])
      .filter((id) => !given.some((passage) => passage.id === id))
      .map((id) => ({
        queryKey: [getSourcePassage.name, id],
        queryFn: () => api.call(getSourcePassage, { params: { id } }),
        staleTime: 'static' as const,
        refetchInterval: false as const,
      })),
  });
  if (!writing) return null;
  const { model, usage, warnings, corrections, tool_calls } = writing;
  const tokens = formatCount(usage.input_tokens + usage.output_tokens);
  return (
    <div className="stack">
      <small>
        {t(`Written by ${model.name}, with ${tokens} tokens.`, `由 ${model.name} 撰写，消耗 ${tokens} tokens。`)}
      </small>
      {warnings.length > 0 && <Notice tone="warn">{warnings.join('\n')}</Notice>}
      <Failure error={fetched.find(({ error }) => error)?.error ?? null} />
      {writing.passages.length > 0 && (
        <Fold open title={t(`Sources (${writing.passages.length})`, `参考来源（${writing.passages.length}）`)}>
          {[...given, ...fetched.flatMap(({ data }) => data ?? [])].map(
            ({ id, collection, title, document_id, section, text }) => (
              <Passage key={id} source={[collection, title || document_id, section]} text={text} />
            ),
          )}
        </Fold>
      )}
      <Fold title={t('Brief, tool calls and corrections', '写作要求、工具调用与修正')}>
        <Json of={writing.brief} />
        {[...tool_calls, ...corrections].map((step, at) => (
          <Json key={at} of={step} />
        ))}
      </Fold>
    </div>
  );
}
