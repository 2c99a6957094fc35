import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useController } from 'react-hook-form';
import { IMAGE_BYTES_MAX, listImages, Refusal, uploadImage, type Image } from '@countersign/contracts';
import { api, useChoices } from '../data/api.ts';
import { base64Of } from '../data/files.ts';
import { t } from '../text/language.ts';
import { FormDialog } from '../ui/dialog.tsx';
import { Select } from '../ui/fields.tsx';
import { Failure } from '../ui/page.tsx';
import { StoredImage } from './stored-image.tsx';

export const IMAGE_TYPES = 'image/png,image/jpeg,image/gif,image/bmp';

export async function saveImage(file: File): Promise<Image & { created: boolean }> {
  const limit = IMAGE_BYTES_MAX / 2 ** 20;
  if (file.size > IMAGE_BYTES_MAX)
    throw new Refusal(
      413,
      'too_large',
      t(`It is larger than ${limit} MiB. Shrink it.`, `图片超过 ${limit} MiB，请先压缩。`),
    );
  return api.call(uploadImage, { body: { name: file.name, data: await base64Of(file) } });
}

/** Picks a stored image, or uploads one and picks that. */
export function ImageField({ name, label }: { name: string; label: string }): ReactNode {
  const { field } = useController({ name });
  const images = useChoices(listImages) ?? [];
  const upload = useMutation({ mutationFn: saveImage, onSuccess: ({ sha256 }) => field.onChange(sha256) });
  return (
    <div className="stack">
      <div className="pair">
        <Select
          name={name}
          label={label}
          blank={t('None', '无')}
          options={Object.fromEntries(images.map((one) => [one.sha256, one.name || one.sha256]))}
        />
        <label className="field">
          <span>{t('Or upload one', '或上传图片')}</span>
          <input
            type="file"
            accept={IMAGE_TYPES}
            onChange={({ target }) => target.files?.[0] && upload.mutate(target.files[0])}
          />
        </label>
      </div>
      <Failure error={upload.error} />
      {typeof field.value === 'string' && (
        <div className="gallery">
          <StoredImage sha256={field.value} alt={label} />
        </div>
      )}
    </div>
  );
}

/** Adds a stored or new image to the end of the enclosing form's Markdown field. */
export function InsertImage({ into }: { into: string }): ReactNode {
  const { field } = useController({ name: into });
  async function insert({ image }: { image?: string }): Promise<void> {
    const text = typeof field.value === 'string' ? field.value : '';
    if (image) field.onChange(`${text.trimEnd()}\n\n![](image:${image})\n`.trimStart());
  }
  return (
    <div className="actions">
      <FormDialog title={t('Add an image', '插入图片')} submit={t('Add', '插入')} send={insert}>
        <ImageField name="image" label={t('Image', '图片')} />
      </FormDialog>
    </div>
  );
}
