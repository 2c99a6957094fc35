import { Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { listCollections, uploadDocument } from '@countersign/contracts';
import { api, useChoices } from '../data/api.ts';
import { bytesOf } from '../data/files.ts';
import { t } from '../text/language.ts';
import { FormDialog } from '../ui/dialog.tsx';
import { Field, Files } from '../ui/fields.tsx';
import { uploadEach, type Uploaded } from './upload-each.tsx';

async function upload(collection: string, file: File): Promise<Uploaded> {
  const input = { params: { collection }, query: { name: file.name } };
  const { outcome, note, warning } = await api.sendFile(uploadDocument, input, await bytesOf(file));
  return { outcome, note: [note, warning?.detail].filter(Boolean).join(' ') };
}

export function UploadDocuments({ into }: { into?: string }): ReactNode {
  const names = useChoices(listCollections, !into)?.map(({ name }) => name);
  const send = ({ collection, files }: { collection: string; files: File[] }): Promise<ReactNode> =>
    uploadEach(files, (file) => upload(collection, file));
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
