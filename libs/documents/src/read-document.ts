import { readFile, stat } from 'node:fs/promises';
import { parse } from 'node:path';
import { DOCUMENT_TITLE_CHARS_MAX, KNOWLEDGE_CHARS_MAX, storable } from '@countersign/contracts';
import { encodingOf } from '@countersign/tables';
import { UnreadableFile, type Extracted } from './extracted.ts';

const MIB = 1024 * 1024;
const ENCODING_SAMPLE_BYTES = 64 * 1024;
const FRONT_MATTER = /^---\n(\w+:[^]*?\n)---\n/;

interface Reader {
  readonly bytesMax: number;
  read(bytes: Buffer): Promise<Extracted> | Extracted;
}

const plain: Reader = { bytesMax: 10 * MIB, read: (bytes) => ({ text: textOf(bytes) }) };
const markdown: Reader = { bytesMax: 10 * MIB, read: (bytes) => readMarkdown(textOf(bytes)) };
const html: Reader = { bytesMax: 20 * MIB, read: async (bytes) => (await import('./html.ts')).readHtml(textOf(bytes)) };

const READERS: Readonly<Record<string, Reader>> = {
  '.txt': plain,
  '.md': markdown,
  '.markdown': markdown,
  '.mdx': markdown,
  '.html': html,
  '.htm': html,
  '.pdf': { bytesMax: 200 * MIB, read: async (bytes) => (await import('./pdf.ts')).readPdf(bytes) },
  '.docx': { bytesMax: 200 * MIB, read: async (bytes) => (await import('./docx.ts')).readDocx(bytes) },
};

/** Documents that we cannot read, unlike the images and scripts that a folder may also hold. */
const CONVERSIONS: readonly (readonly [RegExp, string])[] = [
  [/^\.doc$/, 'It is in the old Word format. Save it as .docx.'],
  [/^\.(wps|rtf|odt|pages|mht|mhtml)$/, 'This format is not read. Save it as .docx.'],
  [/^\.(pptx?|xlsx?|dps|et|epub|ofd|caj)$/, 'This format is not read. Export it as PDF.'],
];

export function isDocument(path: string): boolean {
  const extension = parse(path).ext.toLowerCase();
  return extension in READERS || CONVERSIONS.some(([pattern]) => pattern.test(extension));
}

export async function readDocument(path: string): Promise<Extracted & { title: string }> {
  return readDocumentFrom(path, (await stat(path)).size, () => readFile(path));
}

/** The path's extension picks the reader. A file that is too large for it is never loaded. */
export async function readDocumentFrom(
  path: string,
  size: number,
  load: () => Promise<Buffer>,
): Promise<Extracted & { title: string }> {
  const { name, ext } = parse(path);
  const reader = READERS[ext.toLowerCase()];
  if (!reader) {
    const advice = CONVERSIONS.find(([pattern]) => pattern.test(ext.toLowerCase()))?.[1];
    throw new UnreadableFile(advice ?? `Only these are read: ${Object.keys(READERS).join(' ')}. Convert or rename it.`);
  }
  if (size > reader.bytesMax) {
    throw new UnreadableFile(`It is larger than ${reader.bytesMax / MIB} MiB. Split it.`);
  }
  const { title, text: raw, note } = await reader.read(await load());
  const text = raw.trim().toWellFormed();
  if (!text) throw new UnreadableFile('It holds no text.');
  if (text.length > KNOWLEDGE_CHARS_MAX) {
    throw new UnreadableFile(`It holds more than ${KNOWLEDGE_CHARS_MAX.toLocaleString('en')} characters. Split it.`);
  }
  const opening = /^# +(.+)/.exec(text)?.[1];
  return { title: storable((title ?? opening ?? name).trim(), DOCUMENT_TITLE_CHARS_MAX), text, note };
}

function readMarkdown(text: string): Extracted {
  const [block = '', fields = ''] = FRONT_MATTER.exec(text) ?? [];
  return { title: /^title: *(["']?)(.+)\1$/m.exec(fields)?.[2], text: text.slice(block.length) };
}

function textOf(bytes: Buffer): string {
  const advice = 'It is not text, or some characters are damaged or in another encoding. Save it as UTF-8.';
  let text: string;
  try {
    text = new TextDecoder(encodingOf(bytes.subarray(0, ENCODING_SAMPLE_BYTES)), { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new UnreadableFile(advice, { cause });
  }
  if (text.includes('\0')) throw new UnreadableFile(advice);
  return text.replace(/\r\n?/g, '\n');
}
