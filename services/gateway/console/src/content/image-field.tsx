import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useController } from 'react-hook-form';
import { IMAGE_BYTES_MAX, listImages, uploadImage, type Image } from '@countersign/contracts';
import { api, useChoices } from '../data/api.ts';
import { base64Of } from '../data/files.ts';
import { t } from '../text/language.ts';
import { Select } from '../ui/fields.tsx';
import { Failure } from '../ui/page.tsx';
import { StoredImage } from './stored-image.tsx';

export const IMAGE_TYPES = 'image/png,image/jpeg,image/gif,image/bmp';

export async function saveImage(file: File): Promise<Image> {
  const limit = IMAGE_BYTES_MAX / 2 ** 20;
  if (file.size > IMAGE_BYTES_MAX)
    throw new Error(
      t(`${file.name} is larger than ${limit} MiB. Shrink it.`, `${file.name} 超过 ${limit} MiB，请先压缩。`),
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
