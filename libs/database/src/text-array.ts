const TEXT_OID = 25;
const NULL_LENGTH = -1;

/**
 * A `text[]` parameter in PostgreSQL's binary format. The driver would write an array literal, which both sides have
 * to escape and scan a character at a time.
 */
export function textArray(texts: readonly (string | null)[]): Buffer {
  // Dimensions, "has nulls", the element type, and the length and first index of the one dimension.
  const header = [1, 1, TEXT_OID, texts.length, 1];
  const bytes = Buffer.allocUnsafe(
    texts.reduce((size, text) => size + 4 + (text === null ? 0 : Buffer.byteLength(text)), 4 * header.length),
  );
  let at = header.reduce((offset, field) => bytes.writeInt32BE(field, offset), 0);
  for (const text of texts) {
    const length = text === null ? NULL_LENGTH : bytes.write(text, at + 4);
    at = bytes.writeInt32BE(length, at) + Math.max(length, 0);
  }
  return bytes;
}
