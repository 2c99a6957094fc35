import { z } from 'zod';
import { page, pageQuery, sha256Hex, text } from './fields.ts';
import { createdOrReplaced, operation } from './operation.ts';

/** WeChat's limit for a cover. */
export const IMAGE_BYTES_MAX = 10 * 1024 * 1024;

export const image = z.object({
  sha256: z.string().describe('Names it as a `cover`, or in a text as `![](image:SHA256)`.'),
  name: z.string(),
  content_type: z.string(),
  width: z.number().int(),
  height: z.number().int(),
  bytes: z.number().int(),
  created_at: z.string(),
});
export type Image = z.infer<typeof image>;

const params = z.object({ sha256: sha256Hex });
const data = z.base64().describe('The file, in Base64.');

export const uploadImage = operation({
  service: 'generator',
  name: 'images.upload',
  access: 'operator',
  input: z.object({ body: z.strictObject({ data, name: text(200).default('') }) }),
  output: image.extend({ created: z.boolean() }),
  http: { method: 'POST', path: '/v1/images', summary: 'Store a PNG, JPEG, GIF or BMP image', ...createdOrReplaced },
});

export const getImage = operation({
  service: 'generator',
  name: 'images.get',
  access: 'actor',
  input: z.object({ params }),
  output: image.extend({ data }),
  http: { method: 'GET', path: '/v1/images/{sha256}', summary: 'An image with its bytes' },
});

export const listImages = operation({
  service: 'generator',
  name: 'images.list',
  access: 'operator',
  input: z.object({ query: z.strictObject(pageQuery) }),
  output: page(image),
  http: { method: 'GET', path: '/v1/images', summary: 'List images, newest first' },
});

export const deleteImage = operation({
  service: 'generator',
  name: 'images.delete',
  access: 'operator',
  input: z.object({ params }),
  output: z.null(),
  http: { method: 'DELETE', path: '/v1/images/{sha256}', summary: 'Delete an image', statuses: [204] },
});
