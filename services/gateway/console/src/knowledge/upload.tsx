import { Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { listCollections, Refusal, uploadDocument } from '@countersign/contracts';
import { api, useChoices } from '../data/api.ts';
import { bytesOf } from '../data/files.ts';
import { t } from '../text/language.ts';
import { explain } from '../text/refusals.ts';
import { FormDialog } from '../ui/dialog.tsx';
import { Field, Files } from '../ui/fields.tsx';
import { Badge, type Tone } from '../ui/marks.tsx';
import { Table } from '../ui/table.tsx';

const OUTCOMES = {
  created: t('Added', '已添加'),
  replaced: t('Replaced', '已替换'),
  unchanged: t('Unchanged', '无变化'),
};

interface Uploaded {
  name: string;
  tone: Tone;
  outcome: string;
  note?: string;
}

/** A file that is refused is reported, and holds up no other. */
async function upload(collection: string, file: File): Promise<Uploaded> {
  const { name } = file;
  try {
    const { outcome, note, warning } = await api.sendFile(
      uploadDocument,
      { params: { collection }, query: { name } },
      await bytesOf(file),
    );
    return { name, tone: 'good', outcome: OUTCOMES[outcome], note: [note, warning?.detail].filter(Boolean).join(' ') };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { name, tone: 'bad', outcome: t('Not added', '未添加'), note: explain(error) };
  }
}

export function UploadDocuments({ into }: { into?: string }): ReactNode {
  const names = useChoices(listCollections, !into)?.map(({ name }) => name);
  async function send({ collection, files }: { collection: string; files: File[] }): Promise<ReactNode> {
    const rows: Uploaded[] = [];
    for (const file of files) rows.push(await upload(collection, file));
    return (
      <Table
        rows={rows}
        keyOf={(_row, at) => at}
        columns={[
          [t('File', '文件'), ({ name }) => name, 'main'],
          [t('Outcome', '结果'), ({ tone, outcome }) => <Badge tone={tone}>{outcome}</Badge>],
          [t('Note', '说明'), ({ note }) => note, 'wrap'],
        ]}
      />
    );
  }
  const title = t('Upload documents', '上传文档');
  const label = (
    <>
      <Upload /> {title}
    </>
  );
  return (
    <FormDialog
      title={title}
      label={label}
      wide
      button={{ tone: 'primary', 'data-key': 'c' }}
      initial={{ collection: into }}
      submit={t('Upload', '上传')}
      send={send}
    >
      {!into && (
        <Field
          name="collection"
          label={t('Collection', '知识库')}
          suggestions={names}
          hint={t('A new name makes a new one.', '填写新名称即可新建。')}
          required
        />
      )}
      <Files
        name="files"
        label={t('Files', '文件')}
        hint={t(
          'PDF, Word, Markdown, HTML or text. A file replaces the one with its name.',
          '支持 PDF、Word、Markdown、HTML 和纯文本。同名文件会被替换。',
        )}
        multiple
        required
      />
    </FormDialog>
  );
}
