import { SECOND } from '../core/clock.ts';
import { type Fields, fields, list, str } from '../core/json.ts';
import type { World } from '../core/server.ts';
import { characterCount, cutCharacters, KB, MB, randomId } from '../core/text.ts';
import type { Call, Post } from '../core/types.ts';
import { imageFormat, readUpload, type Upload } from '../core/upload.ts';
import { filterHtml, imagesIn, visibleText } from './html.ts';
import type { WechatSwitches } from './switches.ts';
import { refuse } from './wire.ts';

export interface Article extends Fields {
  title: string;
  content: string;
}

export interface Draft {
  at: number;
  articles: Article[];
}

export interface WechatImage extends Upload {
  url: string;
  /** Only permanent material has one. */
  mediaId?: string;
}

export function showArticle({ title, content }: Article): Pick<Post, 'title' | 'text' | 'images' | 'mentions'> {
  return { title, text: visibleText(content), images: imagesIn(content), mentions: [] };
}

export function toNews({ at, articles }: Draft, noContent: unknown = 0): Fields {
  const time = Math.floor(at / SECOND);
  const items = articles.map((article) => (noContent === 1 ? { ...article, content: '' } : article));
  return { news_item: items, create_time: time, update_time: time };
}

/** The draft box, and the images that drafts use. */
export class Drafts {
  readonly box = new Map<string, Draft>();
  readonly images: WechatImage[] = [];
  readonly #world: World<WechatSwitches>;

  constructor(world: World<WechatSwitches>) {
    this.#world = world;
  }

  async addMaterial(call: Call): Promise<Fields> {
    if (call.query.type !== 'image') refuse(40004, 'invalid media type');
    const image = await this.#receive(call, ['bmp', 'png', 'jpeg', 'gif'], 10 * MB);
    image.mediaId = randomId('material-');
    return { media_id: image.mediaId, url: image.url, item: [] };
  }

  async uploadBodyImage(call: Call): Promise<Fields> {
    return { url: (await this.#receive(call, ['png', 'jpeg'], MB - 1)).url };
  }

  add(body: Fields): Fields {
    const sent = list(body.articles).map(fields);
    if (sent.length === 0) refuse(44003, 'empty news data');
    if (sent.length > 8) refuse(45008, 'article size out of limit');
    const id = randomId('draft-');
    this.box.set(id, { at: this.#world.clock.now(), articles: sent.map((article) => this.#store(article)) });
    return { media_id: id, item: [] };
  }

  find(mediaId: unknown): Draft {
    return this.box.get(str(mediaId)) ?? refuse(40007, 'invalid media_id');
  }

  async #receive(call: Call, formats: string[], bytesMax: number): Promise<WechatImage> {
    const upload = (await readUpload(call, 'media')) ?? refuse(41005, 'media data missing');
    const format = imageFormat(upload.bytes) ?? '';
    if (!formats.includes(format) || !/\.(?:bmp|png|jpe?g|gif)$/i.test(upload.name)) refuse(40005, 'invalid file type');
    if (upload.bytes.length > bytesMax) refuse(40009, 'invalid image size');
    const image = { ...upload, url: `http://mmbiz.qpic.cn/mmbiz_${format}/${randomId()}/0?wx_fmt=${format}` };
    this.images.push(image);
    return image;
  }

  #store(sent: Fields): Article {
    const { switches } = this.#world;
    const within = (name: string, max: number, errcode: number): string =>
      characterCount(str(sent[name])) > max ? refuse(errcode, `${name} size out of limit`) : str(sent[name]);
    if (!sent.title || !sent.content) refuse(44004, 'empty content');
    if (Buffer.byteLength(str(sent.content_source_url)) > KB) refuse(41039, 'invalid content_source_url');
    const cover =
      this.images.find((image) => image.mediaId === str(sent.thumb_media_id)) ?? refuse(40007, 'invalid media_id');
    const content = filterHtml(within('content', 19_999, 45002), switches);
    return {
      title: within('title', switches.titleMax, 45003),
      author: within('author', switches.authorMax, 45110),
      digest: within('digest', switches.digestMax, 45004) || cutCharacters(visibleText(content), 54),
      content,
      content_source_url: str(sent.content_source_url),
      thumb_media_id: cover.mediaId,
      thumb_url: cover.url,
      show_cover_pic: 0,
      need_open_comment: sent.need_open_comment ?? 0,
      only_fans_can_comment: sent.only_fans_can_comment ?? 0,
      url: `https://mp.weixin.qq.com/s?tempkey=${randomId()}`,
    };
  }
}
