import { hash } from 'node:crypto';
import { imageSize } from 'image-size';
import type { Generated, Kysely, Selectable } from 'kysely';
import { z } from 'zod';
import {
  deleteImage,
  getImage,
  IMAGE_BYTES_MAX,
  listImages,
  Refusal,
  uploadImage,
  type Image,
  type Post,
} from '@countersign/contracts';
import { selectPage, type Migrations } from '@countersign/database';
import { serve, type ServiceCore } from '@countersign/messaging';

const CONTENT_TYPES = { '89504e47': 'image/png', ffd8ff: 'image/jpeg', '47494638': 'image/gif', '424d': 'image/bmp' };
const SHOWN = ['sha256', 'name', 'content_type', 'width', 'height', 'bytes', 'created_at'] as const;
const IN_TEXT = /\]\(image:([\da-f]{64})/g;

interface Tables {
  image: Omit<Image, 'created_at'> & { number: Generated<number>; data: Buffer; created_at: Generated<Date> };
}

export const imageMigrations: Migrations = {
  '0103_images': `
    create table image (
      sha256 text primary key,
      number bigint generated always as identity unique,
      name text not null,
      content_type text not null,
      width int not null,
      height int not null,
      bytes int not null,
      data bytea not null,
      created_at timestamptz not null default now()
    );
    alter table image alter data set storage external`,
};

export function serveImages(service: ServiceCore): void {
  const db = service.sql as Kysely<Tables>;

  serve(service, uploadImage, async ({ body }) => {
    const data = Buffer.from(body.data, 'base64');
    const values = { ...describe(data), sha256: hash('sha256', data), name: body.name, data };
    const { numInsertedOrUpdatedRows } = await db
      .insertInto('image')
      .values(values)
      .onConflict((conflict) => conflict.doNothing())
      .executeTakeFirstOrThrow();
    const row = await db
      .selectFrom('image')
      .select(SHOWN)
      .where('sha256', '=', values.sha256)
      .executeTakeFirstOrThrow();
    return { ...view(row), created: numInsertedOrUpdatedRows === 1n };
  });

  serve(service, getImage, async ({ params: { sha256 } }) => {
    const row = await db
      .selectFrom('image')
      .select([...SHOWN, 'data'])
      .where('sha256', '=', sha256)
      .executeTakeFirst();
    if (!row) throw notFound(404, sha256);
    return { ...view(row), data: row.data.toString('base64') };
  });

  serve(service, listImages, ({ query }) =>
    selectPage(db.selectFrom('image').select([...SHOWN, 'number']), query, {
      by: { number: z.int() },
      direction: 'desc',
      view: ({ number: _number, ...row }) => view(row),
    }),
  );

  serve(service, deleteImage, async ({ params: { sha256 } }) => {
    const { numDeletedRows } = await db.deleteFrom('image').where('sha256', '=', sha256).executeTakeFirstOrThrow();
    if (numDeletedRows === 0n) throw notFound(404, sha256);
    return null;
  });
}

/** Refuses unless the post's cover and its `image:` links are all uploaded. */
export async function requireImages(service: ServiceCore, { text, article }: Post): Promise<void> {
  const named = [article?.cover, ...Array.from(text.matchAll(IN_TEXT), ([, sha256]) => sha256)].flatMap(
    (one) => one ?? [],
  );
  if (named.length === 0) return;
  const rows = await (service.sql as Kysely<Tables>)
    .selectFrom('image')
    .select('sha256')
    .where('sha256', 'in', named)
    .execute();
  const missing = named.find((wanted) => !rows.some(({ sha256 }) => sha256 === wanted));
  if (missing) throw notFound(400, missing);
}

function describe(data: Buffer): Pick<Image, 'content_type' | 'width' | 'height' | 'bytes'> {
  if (data.length > IMAGE_BYTES_MAX)
    throw new Refusal(413, 'too_large', 'An image may have 10 MiB at most. Scale it down.');
  const invalid = new Refusal(
    400,
    'image_invalid',
    'This is not a PNG, JPEG, GIF or BMP image. Save it as PNG or JPEG.',
  );
  const content_type = Object.entries(CONTENT_TYPES).find(([start]) =>
    data.toString('hex', 0, 4).startsWith(start),
  )?.[1];
  if (!content_type) throw invalid;
  try {
    const { width, height } = imageSize(data);
    return {
      content_type,
      width: z.int32().min(1).parse(width),
      height: z.int32().min(1).parse(height),
      bytes: data.length,
    };
  } catch (cause) {
    throw Object.assign(invalid, { cause });
  }
}

function view(row: Pick<Selectable<Tables['image']>, (typeof SHOWN)[number]>): Image {
  return { ...row, created_at: row.created_at.toISOString() };
}

function notFound(status: number, sha256: string): Refusal {
  return new Refusal(status, 'image_not_found', `No image has the SHA-256 ${sha256}. Upload it with POST /v1/images.`);
}
