import { Image } from 'lucide-react';
import type { ReactNode } from 'react';
import { deleteImage, listImages } from '@countersign/contracts';
import { IMAGE_TYPES, saveImage } from '../content/image-field.tsx';
import { StoredImage } from '../content/stored-image.tsx';
import { api, useList } from '../data/api.ts';
import { t } from '../text/language.ts';
import { DeleteButton, FormDialog, Modal } from '../ui/dialog.tsx';
import { Files } from '../ui/fields.tsx';
import { Copyable } from '../ui/marks.tsx';
import { Empty, Loaded, Page } from '../ui/page.tsx';
import { More } from '../ui/table.tsx';
import { KNOWLEDGE, KNOWLEDGE_TABS } from './collections.tsx';
import { uploadEach } from './upload-each.tsx';

function saveAll({ files }: { files: File[] }): Promise<ReactNode> {
  return uploadEach(files, async (file) => ({ outcome: (await saveImage(file)).created ? 'created' : 'unchanged' }));
}

export function Images(): ReactNode {
  const images = useList(listImages, { query: { limit: 12 } });
  const upload = (
    <FormDialog
      title={t('Upload images', '上传图片')}
      wide
      button={{ tone: 'primary', 'data-key': 'c' }}
      submit={t('Upload', '上传')}
      send={saveAll}
    >
      <Files
        name="files"
        label={t('PNG, JPEG, GIF or BMP', 'PNG、JPEG、GIF 或 BMP')}
        accept={IMAGE_TYPES}
        multiple
        required
      />
    </FormDialog>
  );
  return (
    <Page title={KNOWLEDGE[1]} tabs={KNOWLEDGE_TABS} actions={upload}>
      <Loaded from={images}>
        {(items) =>
          items.length === 0 ? (
            <Empty icon={Image} title={t('No images yet', '还没有图片')}>
              <p>{t("Upload covers for articles, and pictures for posts' texts.", '在这里上传文章封面和正文配图。')}</p>
            </Empty>
          ) : (
            <ul className="gallery">
              {items.map(({ sha256, name, width, height }) => (
                <li key={sha256} className="card stack">
                  <StoredImage sha256={sha256} alt="" />
                  <span className="clip">
                    {name} <small>{`${width} × ${height}`}</small>
                  </span>
                  <div className="actions">
                    <Modal title={t('Use in a text', '插入正文')}>
                      {() => <Copyable text={`![](image:${sha256})`} />}
                    </Modal>
                    <DeleteButton
                      what={name}
                      effect={t('Posts that still use it will fail.', '仍在使用它的内容将发布失败。')}
                      send={() => api.call(deleteImage, { params: { sha256 } })}
                    />
                  </div>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      <More from={images} />
    </Page>
  );
}
