import { utf8Bytes, writeBasicMarkdown, type Dialect } from '../markdown/dialect.ts';

/** WeCom's `markdown` type, which every client shows; `markdown_v2` is bare source on older ones. */
export const WECOM_MARKDOWN: Dialect = {
  separator: '\n',
  measure: utf8Bytes,
  write: (line) => writeBasicMarkdown(line, { inlineCode: true }),
};
