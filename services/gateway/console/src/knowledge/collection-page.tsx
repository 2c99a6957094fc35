import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { deleteCollection, deleteDocument, getCollection, getDocument, listDocuments } from '@countersign/contracts';
import { listModels, putCollection, searchKnowledge, type KnowledgeCollection } from '@countersign/contracts';
import { Passage } from '../content/post.tsx';
import { useFilters, useIdInPath } from '../data/address.ts';
import { api, useChoices, useList, useRead } from '../data/api.ts';
import { useMay } from '../data/session.ts';
import { t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { DeleteButton, FormDialog, Modal } from '../ui/dialog.tsx';
import { Select } from '../ui/fields.tsx';
import { SearchFilter } from '../ui/filters.tsx';
import { Text, When } from '../ui/marks.tsx';
import { Empty, Loaded, Notice, Page } from '../ui/page.tsx';
import { List } from '../ui/table.tsx';
import { KNOWLEDGE } from './collections.tsx';
import { UploadDocuments } from './upload.tsx';

export function CollectionPage(): ReactNode {
  const collection = useIdInPath();
  const reading = useRead(getCollection, { params: { collection } });
  const query = useFilters()[0].q?.trim();
  const mayOperate = useMay('operator');
  return (
    <Page title={collection} parent={KNOWLEDGE} actions={mayOperate && reading.data && <Actions of={reading.data} />}>
      <Loaded from={reading}>
        {({ embedding_pending: pending, embedding_error: error }) => (
          <>
            {pending > 0 && (
              <Notice tone={error ? 'warn' : 'plain'}>
                {t(
                  `Passages that so far are found only by keywords: ${pending}.`,
                  `还有 ${pending} 个段落暂时只能按关键词检索。`,
                )}{' '}
                {error}
              </Notice>
            )}
            <div className="filters">
              <SearchFilter label={t('Try a search', '试着检索')} />
            </div>
            {query ? (
              <Found collection={collection} query={query} />
            ) : (
              <Documents collection={collection} mayDelete={mayOperate} />
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Found({ collection, query }: { collection: string; query: string }): ReactNode {
  return (
    <Loaded from={useRead(searchKnowledge, { params: { collection }, body: { query } }, { keep: true, poll: false })}>
      {({ items, warning }) => (
        <div className="stack">
          {warning && <Notice tone="warn">{warning.detail}</Notice>}
          {items.length === 0 && <Empty icon={SearchX} title={t('No passage matches.', '没有匹配的段落。')} />}
          {items.map(({ title, document_id, section, text }, at) => (
            <Passage key={at} source={[title || document_id, section]} text={text} />
          ))}
        </div>
      )}
    </Loaded>
  );
}

function Documents({ collection, mayDelete }: { collection: string; mayDelete: boolean }): ReactNode {
  return (
    <List
      from={useList(listDocuments, { params: { collection }, query: {} })}
      keyOf={({ id }) => id}
      empty={<p className="muted">{t('It holds no documents.', '这里还没有文档。')}</p>}
      columns={[
        [t('Document', '文档'), ({ id, title }) => title || id, 'main'],
        [WORDS.id, ({ id }) => <code title={id}>{id}</code>, 'minor'],
        [t('Passages', '段落'), ({ passages }) => passages, 'figure'],
        [WORDS.updated, ({ updated_at }) => <When at={updated_at} ago />],
        [
          WORDS.actions,
          ({ id, title }) => (
            <div className="actions">
              <Modal title={title || id} label={t('Read', '查看')} button={{ tone: 'quiet' }} wide>
                {() => <Document collection={collection} id={id} />}
              </Modal>
              {mayDelete && (
                <DeleteButton
                  what={id}
                  effect={t('Posts written from it keep their sources.', '依据它写成的内容仍会保留来源。')}
                  send={() => api.call(deleteDocument, { params: { collection, id } })}
                />
              )}
            </div>
          ),
          'buttons',
        ],
      ]}
    />
  );
}

function Document(params: { collection: string; id: string }): ReactNode {
  return <Loaded from={useRead(getDocument, { params }, { poll: false })}>{({ text }) => <Text>{text}</Text>}</Loaded>;
}

function Actions({ of: { name: collection, embedding_model } }: { of: KnowledgeCollection }): ReactNode {
  const models = useChoices(listModels)?.filter(({ use }) => use === 'embedding') ?? [];
  const params = { collection };
  return (
    <>
      <UploadDocuments into={collection} />
      <FormDialog<{ model?: string }>
        title={t('Search settings', '检索设置')}
        initial={{ model: embedding_model ?? undefined }}
        submit={WORDS.save}
        send={({ model }) => api.call(putCollection, { params, body: { embedding_model: model ?? null } })}
      >
        <Select
          name="model"
          label={t('Embedding model', '向量模型')}
          options={models.map(({ id }) => id)}
          blank={t('None: keywords alone', '不使用，仅按关键词')}
        />
      </FormDialog>
      <DeleteButton
        what={collection}
        effect={t(
          'Its documents go with it, and schedules that search it will fail.',
          '其中的文档会一并删除，用到它的计划将会失败。',
        )}
        send={() => api.call(deleteCollection, { params }).then(() => navigate(KNOWLEDGE[0]))}
      />
    </>
  );
}
