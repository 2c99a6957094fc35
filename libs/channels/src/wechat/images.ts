import { createHash } from 'node:crypto';
import { FormData } from 'undici';
import { z } from 'zod';
import type { Prepared } from '../adapter.ts';
import { bodyOf, type Answer } from '../common/answer.ts';
import { fetchPublic } from '../public-fetch.ts';
import { uploadToWechat, whyNot, withWechatToken, type WechatContext } from './api.ts';
import { refusal } from './causes.ts';

const MATERIAL_BYTES_MAX = 10 * 1024 * 1024;
/** "Under 1 MB", in either sense of it. */
const INLINE_BYTES_MAX = 999_999;
const UPLOAD_KEPT_MS = 30 * 86_400_000;
const UPLOADED_IMAGE = /^image:([\da-f]{64})$/i;
const ON_WECHAT = /^https?:\/\/mmbiz\.qpic\.cn\//i;
const SIGNATURES = { png: '89504e47', jpeg: 'ffd8ff', gif: '47494638', bmp: '424d' };
const FETCH_CAUSES = {
  not_allowed: 'image_host_not_allowed',
  too_large: 'image_invalid',
  not_served: 'image_missing',
  unreachable: 'image_unreachable',
} as const;

interface Image {
  readonly bytes: Uint8Array;
  readonly format: string;
}

const Text = z.string().min(1);

class NotUploaded extends Error {
  readonly answer: Answer;

  constructor(answer: Answer) {
    super('WeChat did not take the image.');
    this.answer = answer;
  }
}

export async function loadUploaded(context: WechatContext, sha256: string): Promise<Prepared<Image>> {
  const bytes = await context.image(sha256);
  const name = `The image ${sha256}`;
  return bytes ? asImage(bytes, name) : refusal('image_missing', `${name} has not been uploaded.`);
}

/** The cover's id as permanent material. `staleId` is one that WeChat no longer knows. */
export async function uploadCover(context: WechatContext, sha256: string, staleId?: string): Promise<Prepared<string>> {
  const image = await loadUploaded(context, sha256);
  if (!image.ok) return image;
  return uploadOnce(context, 'material/add_material?type=image', image.payload, 'media_id', staleId);
}

/** An address on WeChat for an image in the text, since WeChat drops all others without a word. */
export async function hostImage(context: WechatContext, source: string): Promise<Prepared<string>> {
  if (ON_WECHAT.test(source)) return { ok: true, payload: source };
  const sha256 = UPLOADED_IMAGE.exec(source)?.[1]?.toLowerCase();
  const image = await (sha256 ? loadUploaded(context, sha256) : download(source));
  if (!image.ok) return image;
  const { bytes, format } = image.payload;
  const isInline = bytes.length <= INLINE_BYTES_MAX && (format === 'png' || format === 'jpeg');
  const path = isInline ? 'media/uploadimg' : 'material/add_material?type=image';
  return uploadOnce(context, path, image.payload, 'url');
}

async function download(source: string): Promise<Prepared<Image>> {
  const fetched = await fetchPublic(source, { bytesMax: MATERIAL_BYTES_MAX });
  return fetched.ok
    ? asImage(fetched.bytes, 'What its address serves')
    : refusal(FETCH_CAUSES[fetched.cause], fetched.message);
}

function asImage(bytes: Uint8Array, name: string): Prepared<Image> {
  if (bytes.length > MATERIAL_BYTES_MAX) return refusal('image_invalid', `${name} is larger than 10 MB.`);
  const start = Buffer.from(bytes.subarray(0, 4)).toString('hex');
  const format = Object.entries(SIGNATURES).find(([, signature]) => start.startsWith(signature))?.[0];
  if (!format) return refusal('image_invalid', `${name} is not in a format that WeChat takes.`);
  return { ok: true, payload: { bytes, format } };
}

/** Uploads are remembered by content, so that a daily cover fills neither the library nor the quota. */
async function uploadOnce(
  context: WechatContext,
  path: string,
  { bytes, format }: Image,
  field: 'media_id' | 'url',
  stale?: string,
): Promise<Prepared<string>> {
  const { base_url, app_id } = context.config;
  const use = JSON.stringify([base_url, app_id, path, field]);
  const name = `upload:${createHash('sha256').update(use).update(bytes).digest('hex')}`;
  const answer = await withWechatToken(context, async (token) => {
    const upload = async (): Promise<{ value: string; ttlMs: number }> => {
      const form = new FormData();
      form.set('media', new Blob([bytes], { type: `image/${format}` }), `image.${format.replace('jpeg', 'jpg')}`);
      const uploaded = await uploadToWechat(context, token, path, form);
      const kept = bodyOf(uploaded, z.object({ [field]: Text }))?.[field];
      if (!kept) throw new NotUploaded(uploaded);
      return { value: kept, ttlMs: UPLOAD_KEPT_MS };
    };
    try {
      const body = await context.state.remember(name, upload, stale);
      return { kind: 'ok', body, reply: { status: 200, body }, headers: {} };
    } catch (cause) {
      if (cause instanceof NotUploaded) return cause.answer;
      throw cause;
    }
  });
  const upload = bodyOf(answer, Text);
  return upload ? { ok: true, payload: upload } : { ok: false, error: whyNot(answer) };
}
