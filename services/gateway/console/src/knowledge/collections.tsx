import { BookOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { listCollections } from '@countersign/contracts';
import { pathTo } from '../data/address.ts';
import { useList } from '../data/api.ts';
import { useMay } from '../data/session.ts';
import { formatCount } from '../text/format.ts';
import { t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { Badge, When } from '../ui/marks.tsx';
import { Empty, Page, type Place } from '../ui/page.tsx';
import { List } from '../ui/table.tsx';
import { UploadDocuments } from './upload.tsx';

export const KNOWLEDGE: Place = ['/knowledge', t('Knowledge', '知识库')];
export const KNOWLEDGE_TABS: Place[] = [
  ['/knowledge', t('Documents', '文档')],
  ['/images', t('Images', '图片')],
];

export function Collections(): ReactNode {
  const mayOperate = useMay('operator');
  return (
    <Page
      title={KNOWLEDGE[1]}
      tabs={mayOperate ? KNOWLEDGE_TABS : undefined}
      actions={mayOperate && <UploadDocuments />}
    >
      <List
        from={useList(listCollections, { query: {} })}
        keyOf={({ name }) => name}
        href={({ name }) => pathTo('knowledge', name)}
        empty={
          <Empty icon={BookOpen} title={t('No documents yet', '还没有文档')}>
            <p>
              {t(
                'A model writes from the documents in a collection, and each post keeps its sources.',
                '模型依据知识库里的文档写作，每条内容都会记下来源。',
              )}
            </p>
          </Empty>
        }
        columns={[
          [t('Collection', '知识库'), ({ name }) => name, 'main'],
          [
            t('Search', '检索方式'),
            ({ embedding_model }) => (
              <Badge>
                {embedding_model
                  ? t(`Keywords and ${embedding_model}`, `关键词 + ${embedding_model}`)
                  : t('Keywords', '关键词')}
              </Badge>
            ),
          ],
          [t('Documents', '文档'), ({ documents }) => formatCount(documents), 'figure'],
          [t('Passages', '段落'), ({ passages }) => formatCount(passages), 'figure'],
          [WORDS.updated, ({ updated_at }) => <When at={updated_at} ago />],
        ]}
      />
    </Page>
  );
}
