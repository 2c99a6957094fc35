import { hash } from 'node:crypto';
import { z } from 'zod';
import type { Part, Prepared } from '../adapter.ts';
import { bodyOf, type Answer } from '../common/answer.ts';
import { callWechat, whyNot, type WechatContext } from './api.ts';
import type { Article } from './article.ts';
import { refusal } from './causes.ts';
import { withImages, withMark } from './html.ts';
import { hostImage, uploadCover } from './images.ts';
import { differenceOf, fingerprintOf, News } from './read-back.ts';

export const SavedDraft = z.object({ media_id: z.string().min(1) });

/** Uploads the images, saves the draft and reads it back, so that nothing that WeChat mangled goes out. */
export async function prepareArticle(
  { key, payload }: Part<Article>,
  context: WechatContext,
): Promise<Prepared<Article>> {
  const cover = await uploadCover(context, payload.cover);
  if (!cover.ok) return cover;
  const imageUrls: string[] = [];
  for (const source of payload.images) {
    const hosted = await hostImage(context, source);
    if (!hosted.ok) {
      const message = `Image ${imageUrls.length + 1} of the text: ${hosted.error.message}`;
      return { ok: false, error: { ...hosted.error, message } };
    }
    imageUrls.push(hosted.payload);
  }
  const article = { ...payload, uploads: { coverId: cover.payload, imageUrls }, draft: undefined };
  const { mode: route = 'publish' } = context.config;
  if (route === 'draft') return { ok: true, payload: article };

  const saved = await saveDraft({ key, payload: article }, context);
  const id = bodyOf(saved, SavedDraft)?.media_id;
  if (!id) return { ok: false, error: whyNot(saved) };
  const read = await callWechat(context, 'draft/get', { media_id: id });
  const stored = bodyOf(read, News);
  const [item] = stored?.news_item ?? [];
  if (!item) return { ok: false, error: whyNot(read) };

  const content = fingerprintOf({ title: article.title, content: contentOf({ key, payload: article }) });
  const difference = differenceOf(content, fingerprintOf(item));
  if (difference) return refusal('content_mismatch', `WeChat stored the draft with ${difference}. It was not sent.`);
  return { ok: true, payload: { ...article, draft: { id, route, content, createdAt: stored?.create_time } } };
}

export async function saveDraft(part: Part<Article>, context: WechatContext): Promise<Answer> {
  const { title, author, digest, cover, uploads } = part.payload;
  if (!uploads) throw new Error('A WeChat article must be prepared before it is sent.');
  const add = (coverId: string): Promise<Answer> =>
    callWechat(context, 'draft/add', {
      articles: [{ article_type: 'news', title, author, digest, content: contentOf(part), thumb_media_id: coverId }],
    });
  const answer = await add(uploads.coverId);
  if (answer.kind !== 'refused' || answer.error.code !== 'media_unknown') return answer;
  // Someone has deleted the remembered cover from the account's library.
  const fresh = await uploadCover(context, cover, uploads.coverId);
  return fresh.ok ? add(fresh.payload) : { kind: 'refused', error: fresh.error };
}

/** Whether the draft has left the draft box, as it does when it goes out or is deleted. */
export async function isDraftGone(id: string, context: WechatContext): Promise<Prepared<boolean>> {
  const answer = await callWechat(context, 'draft/get', { media_id: id });
  if (bodyOf(answer, News)) return { ok: true, payload: false };
  const error = whyNot(answer);
  return error.code === 'media_unknown' ? { ok: true, payload: true } : { ok: false, error };
}

function contentOf({ key, payload: { html, uploads } }: Part<Article>): string {
  const mark = hash('sha256', key).slice(0, 16);
  return withMark(withImages(html, uploads?.imageUrls ?? []), mark);
}
