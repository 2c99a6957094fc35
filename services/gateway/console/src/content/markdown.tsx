import type { ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { t } from '../text/language.ts';
import { Outside } from '../ui/marks.tsx';
import { StoredImage } from './stored-image.tsx';

/** An image from elsewhere is a link, since the console loads nothing from the internet. */
const COMPONENTS: Components = {
  a: ({ href = '', children }) => <Outside href={href}>{children}</Outside>,
  img: ({ src = '', alt = '' }) =>
    /^image:[\da-f]{64}$/.test(src) ? (
      <StoredImage sha256={src.slice(6)} alt={alt} />
    ) : (
      <Outside href={src}>{`[${alt || t('image', '图片')}]`}</Outside>
    ),
};

/** HTML in the text stays text, and `COMPONENTS` decides which addresses are followed. */
export default function Markdown({ children }: { children: string }): ReactNode {
  return (
    <div className="prose">
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS} urlTransform={(url) => url}>
        {children}
      </ReactMarkdown>
    </div>
  );
}
