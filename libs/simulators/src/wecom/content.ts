import { type Fields, fields, str } from '../core/json.ts';
import { refuse } from './errors.ts';

/** The content of a `text` or `markdown` message, which are all that Countersign sends. */
export function contentOf(body: Fields): { format: 'text' | 'markdown'; content: string } {
  const { msgtype: format } = body;
  if (format !== 'text' && format !== 'markdown') refuse(40008, 'invalid message type');
  return { format, content: str(fields(body[format]).content) || refuse(44004, 'empty content') };
}

export function withinBytes(content: string, format: string, max: number): string {
  if (Buffer.byteLength(content) > max) refuse(40058, `${format}.content exceed max length ${max}`);
  return content;
}
