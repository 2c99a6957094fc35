import mammoth from 'mammoth';
import yauzl from 'yauzl';
import { UnreadableFile, type Extracted } from './extracted.ts';
import { readHtml } from './html.ts';

/** The XML is parsed whole, and takes some thirty times its size in memory. */
const XML_BYTES_MAX = 40 * 1024 * 1024;
/** How a Word 97-2003 file begins, and so does an encrypted DOCX. */
const COMPOUND_FILE = 'd0cf11e0';

export async function readDocx(bytes: Buffer): Promise<Extracted> {
  if (bytes.toString('hex', 0, 4) === COMPOUND_FILE) {
    throw new UnreadableFile('It has a password, or is an old .doc under a new name. Save it as a plain .docx.');
  }
  if ((await xmlBytesOf(bytes).catch(damaged)) > XML_BYTES_MAX) {
    throw new UnreadableFile('It unpacks to more than 40 MiB of text and formatting. Split it.');
  }
  const convertImage = mammoth.images.imgElement(() => Promise.resolve({ src: '' }));
  const { value } = await mammoth.convertToHtml({ buffer: bytes }, { convertImage }).catch(damaged);
  return readHtml(value);
}

async function xmlBytesOf(bytes: Buffer): Promise<number> {
  const zip = await yauzl.fromBufferPromise(bytes);
  let total = 0;
  for await (const entry of zip.eachEntry()) {
    if (/\.(xml|rels)$/i.test(entry.fileName)) total += entry.uncompressedSize;
  }
  return total;
}

function damaged(cause: unknown): never {
  throw new UnreadableFile('It is damaged, or not a Word document. Save it again as .docx.', { cause });
}
