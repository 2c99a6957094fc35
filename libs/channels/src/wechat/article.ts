import type { Post, Prepared } from '../adapter.ts';
import { NESTING_MAX } from '../markdown/parser.ts';
import { POST_CHARS_MAX } from '../markdown/messages.ts';
import { refusal } from './causes.ts';
import { AUTHOR_CHARS_MAX, type WechatConfig } from './config.ts';
import { articleHtml, withImages, type ArticleHtml } from './html.ts';
import type { Fingerprint } from './read-back.ts';

const TITLE_CHARS_MAX = 64;
const DIGEST_CHARS_MAX = 120;
/** Whether markup counts is not known, so it is counted, with room left for the mark. */
const HTML_CHARS_MAX = 19_950;
const IMAGES_MAX = 50;
/** Longer than the addresses that WeChat gives to uploads. */
const IMAGE_URL_STAND_IN = 'x'.repeat(200);

export interface Article extends ArticleHtml {
  readonly title: string;
  readonly author?: string;
  readonly digest?: string;
  /** The SHA-256 of an uploaded image. */
  readonly cover: string;
  /** Set by `prepare`. */
  readonly uploads?: { readonly coverId: string; readonly imageUrls: readonly string[] };
  /** Set by `prepare`, except in draft mode, where saving the draft is the send. */
  readonly draft?: Draft;
}

export interface Draft {
  readonly id: string;
  /** How it goes out. It is kept here since the channel may be edited before the proof comes. */
  readonly route: 'publish' | 'mass_send';
  /** In seconds, by WeChat's clock. */
  readonly createdAt?: number;
  readonly content: Fingerprint;
}

/** An article is never split: a reader expects one, and an account may have one mass send a day. */
export function renderArticle(post: Post, config: WechatConfig): Prepared<Article[]> {
  const cover = post.article?.cover ?? config.cover;
  if (!cover) return refusal('cover_missing', 'A WeChat article needs a cover.');
  const title = oneLine(post.title);
  const author = oneLine(post.article?.author ?? config.author ?? '');
  const digest = oneLine(post.article?.digest ?? '');
  if (!title || !post.text.trim()) return refusal('content_rejected', 'A WeChat article needs a title and a text.');
  for (const [field, text, max] of [
    ['title', title, TITLE_CHARS_MAX],
    ['author', author, AUTHOR_CHARS_MAX],
    ['digest', digest, DIGEST_CHARS_MAX],
  ] as const) {
    const { length } = Array.from(text);
    if (length > max) return refusal('content_too_long', `The ${field} has ${length} characters; WeChat takes ${max}.`);
  }
  const body = fittingHtml(sendable(post.text));
  if (!body.ok) return body;
  return {
    ok: true,
    payload: [{ ...body.payload, title, cover, author: author || undefined, digest: digest || undefined }],
  };
}

/** A long article gives up its styles before it is refused. */
function fittingHtml(markdown: string): Prepared<ArticleHtml> {
  let length = markdown.length;
  for (const styled of length > POST_CHARS_MAX ? [] : [true, false]) {
    const body = articleHtml(markdown, { styled });
    if (!body) return refusal('content_rejected', `The text nests more than ${NESTING_MAX} levels deep.`);
    const { html, images } = body;
    if (images.length > IMAGES_MAX) {
      return refusal('content_too_long', `The text has ${images.length} images; the limit is ${IMAGES_MAX}.`);
    }
    length = withImages(html, Array<string>(images.length).fill(IMAGE_URL_STAND_IN)).length;
    if (length <= HTML_CHARS_MAX) return { ok: true, payload: body };
  }
  return refusal(
    'content_too_long',
    `The article has ${length} characters with markup; the limit is ${HTML_CHARS_MAX}.`,
  );
}

function oneLine(text: string): string {
  return sendable(text).normalize().replace(/\s+/g, ' ').trim();
}

/** Without what JSON can spell only as `\uXXXX`, which WeChat does not read. */
function sendable(text: string): string {
  return text.toWellFormed().replace(/[^\P{Cc}\t\n\r]/gu, '');
}
