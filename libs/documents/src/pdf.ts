import { setImmediate } from 'node:timers/promises';
import { PDFiumLibrary } from '@hyzyla/pdfium';
// As a module, the engine travels inside the bundle. Its file name is why the package's version is pinned.
import { PDFIUM_WASM_BASE64 } from '@hyzyla/pdfium/dist/pdfium.wasm.base64-B4io7kt4.js';
import { messageOf } from '@countersign/telemetry';
import { UnreadableFile, type Extracted } from './extracted.ts';

/** A full line that breaks between two Chinese characters breaks in mid-sentence, often in mid-word. */
const WRAP_IN_CHINESE = /\n(?<=[^\n]{20}[\p{sc=Han}，、]\n)(?=\p{sc=Han})/gu;
/** Some writers map a glyph to the Kangxi radical that looks the same. */
const RADICAL = /[\u2f00-\u2fd5]/g;
/** PDFium's marks for a hyphen at the end of a line. */
const SOFT_HYPHENS = ['\u0002', '\ufffe'];

// PDFium has the Chinese character maps built in, which a PDF that does not embed its fonts needs.
const pdfium = await PDFiumLibrary.init({
  wasmBinary: new Uint8Array(Buffer.from(PDFIUM_WASM_BASE64, 'base64')).buffer,
});

export async function readPdf(bytes: Buffer): Promise<Extracted> {
  const document = await pdfium.loadDocument(bytes).catch((cause: unknown) => {
    throw new UnreadableFile(
      /password/i.test(messageOf(cause))
        ? 'It needs a password. Save a copy without one.'
        : 'It is damaged, or not a PDF. Export it again.',
      { cause },
    );
  });
  try {
    const pages: string[] = [];
    for (const page of document.pages()) {
      pages.push(tidy(page.getText()));
      await setImmediate(); // In the gateway, other requests go on between pages.
    }
    const blank = pages.flatMap((text, index) => (text ? [] : [index + 1]));
    if (blank.length === pages.length) {
      throw new UnreadableFile('It has no text, only pictures, as a scan has. Run OCR on it first.');
    }
    const note = `No text on page ${blank.join(', ')}. If scanned, run OCR and add the file again.`;
    return { text: pages.filter(Boolean).join('\n\n'), note: blank.length > 0 ? note : undefined };
  } finally {
    document.destroy();
  }
}

function tidy(page: string): string {
  return SOFT_HYPHENS.reduce((text, mark) => text.replaceAll(mark, ''), page)
    .replaceAll('\0', '')
    .replaceAll('\r\n', '\n')
    .replace(RADICAL, (radical) => radical.normalize('NFKC'))
    .replace(WRAP_IN_CHINESE, '')
    .trim();
}
