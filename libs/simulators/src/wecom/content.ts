import { type Fields, fields, list, str } from '../core/json.ts';
import { cutBytes, lines } from '../core/text.ts';
import type { Post } from '../core/types.ts';
import { refuse } from './errors.ts';

export type Shown = Pick<Post, 'title' | 'text'> & Partial<Pick<Post, 'mentions' | 'url' | 'images'>>;

export function requireContent(message: Fields): string {
  return str(message.content) || refuse(44004, 'empty content');
}

export function withinBytes(content: string, type: string, max: number): string {
  if (Buffer.byteLength(content) > max) refuse(40058, `${type}.content exceed max length ${max}`);
  return content;
}

export function showNews(news: Fields): Shown {
  const articles = list(news.articles).map(fields);
  if (articles.length > 8) refuse(45008, 'article size out of limit');
  if (articles.length === 0 || articles.some((item) => !item.title || !item.url))
    refuse(40063, 'some parameters are empty');
  const [title, ...rest] = articles.flatMap((item) => [
    cutBytes(str(item.title), 128),
    cutBytes(str(item.description), 512),
  ]);
  return { title: title ?? '', text: lines(...rest), url: str(articles[0]?.url) };
}

export function showCard(card: Fields): Shown {
  const heading = fields(card.main_title);
  return { title: str(heading.title), text: lines(str(heading.desc), str(card.sub_title_text)) };
}

export function buttonKey(card: Fields, label: string): string {
  const keys = new Map(
    list(card.button_list)
      .map(fields)
      .map((button) => [str(button.text), str(button.key)]),
  );
  const key = keys.get(label);
  if (key === undefined)
    throw new Error(`The card has no button "${label}". It has: ${[...keys.keys()].join(', ') || 'none'}.`);
  return key;
}
