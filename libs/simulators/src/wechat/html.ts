import { captures } from '../core/text.ts';
import type { WechatSwitches } from './switches.ts';
import { refuse } from './wire.ts';

const IMAGE_SOURCE = /<img\b[^<>]*?\s(?:data-)?src=["']([^"']*)["']/gi;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ' };

export function imagesIn(html: string): string[] {
  return captures(html, IMAGE_SOURCE);
}

/** The body as WeChat keeps it: no scripts, no images from other hosts, and no word that anything went. */
export function filterHtml(html: string, switches: WechatSwitches): string {
  return html
    .replaceAll(/<script\b.*?<\/script>/gis, '')
    .replaceAll(/<img\b[^<>]*>/gi, (tag) => {
      if (!/^https?:\/\/mmbiz\.qpic\.cn\//.test(imagesIn(tag)[0] ?? '')) return '';
      return switches.rewritesImageSource ? tag.replace(/\ssrc=/i, ' data-src=') : tag;
    })
    .replaceAll(/<a\b[^<>]*?\shref=["']([^"']*)["'][^<>]*>(.*?)<\/a>/gis, (link, href: string, label: string) => {
      if (switches.outsideLinks === 'keep' || /^https?:\/\/mp\.weixin\.qq\.com\//.test(href)) return link;
      return switches.outsideLinks === 'remove' ? label : refuse(45166, 'invalid content');
    });
}

export function visibleText(html: string): string {
  return html
    .replaceAll(/(?:<br\s*\/?>|<\/(?:p|div|section|h\d|li|tr|pre|blockquote)>)\n?/gi, '\n')
    .replaceAll(/<[^<>]*>/g, '')
    .replaceAll(/&(?:#(\d{1,6}|x[\da-f]{1,5})|(\w+));/gi, (entity, code: string | undefined, name: string) =>
      code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[name] ?? entity),
    )
    .trim();
}
