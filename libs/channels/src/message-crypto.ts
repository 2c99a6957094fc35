import { createDecipheriv, hash, timingSafeEqual } from 'node:crypto';

/** WeChat and WeCom pad to 32 bytes, twice the AES block, so the cipher's own padding is off. */
const PAD_BYTES = 32;
const RANDOM_BYTES = 16;
const HEADER_BYTES = RANDOM_BYTES + 4;

interface MessageKey {
  readonly encodingAesKey: string;
  /** The AppID on WeChat; the company id on WeCom, or empty for its smart robots. */
  readonly receiverId: string;
}

/** The signed pieces are the token, timestamp and nonce, and the ciphertext where there is one. */
export function isMessageSignature(signature: string | undefined, ...pieces: readonly string[]): boolean {
  const given = Buffer.from(signature ?? '');
  const expected = Buffer.from(hash('sha1', pieces.toSorted().join('')));
  return given.length === expected.length && timingSafeEqual(given, expected);
}

/** Undefined when the key is wrong or the message is for another receiver. Verify the signature first. */
export function decryptMessage(encrypted: string, { encodingAesKey, receiverId }: MessageKey): string | undefined {
  const plain = decryptFile(Buffer.from(encrypted, 'base64'), encodingAesKey);
  if (!plain || plain.length < HEADER_BYTES) return undefined;
  const messageEnd = HEADER_BYTES + plain.readUInt32BE(RANDOM_BYTES);
  if (messageEnd > plain.length || plain.toString('utf8', messageEnd) !== receiverId) return undefined;
  return plain.toString('utf8', HEADER_BYTES, messageEnd);
}

/** A file that someone sent to a WeCom smart robot: padded like a message, with no header. */
export function decryptFile(bytes: Buffer, encodingAesKey: string): Buffer | undefined {
  if (bytes.length === 0 || bytes.length % 16 !== 0) return undefined;
  const key = Buffer.from(encodingAesKey, 'base64');
  const plain = createDecipheriv('aes-256-cbc', key, key.subarray(0, 16)).setAutoPadding(false).update(bytes);
  const pad = plain.readUInt8(plain.length - 1);
  return pad < 1 || pad > PAD_BYTES ? undefined : plain.subarray(0, -pad);
}
