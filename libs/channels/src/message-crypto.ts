import { createCipheriv, createDecipheriv, createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { z } from 'zod';

/** WeChat and WeCom pad to 32 bytes, twice the AES block, so the cipher's own padding is off. */
const PAD_BYTES = 32;
const RANDOM_BYTES = 16;
const HEADER_BYTES = RANDOM_BYTES + 4;

export const EncodingAesKey = z
  .string()
  .trim()
  .regex(/^[A-Za-z0-9+/]{43}$/, 'Expected the 43 characters of the EncodingAESKey.');

export interface MessageKey {
  readonly encodingAesKey: string;
  /** The AppID on WeChat; the company id on WeCom, or empty for its smart robots. */
  readonly receiverId: string;
}

/** Signs the token, timestamp and nonce, and the ciphertext where there is one. */
export function messageSignature(...pieces: readonly string[]): string {
  return createHash('sha1').update(pieces.toSorted().join('')).digest('hex');
}

export function isMessageSignature(signature: string | undefined, ...pieces: readonly string[]): boolean {
  const given = Buffer.from(signature ?? '');
  const expected = Buffer.from(messageSignature(...pieces));
  return given.length === expected.length && timingSafeEqual(given, expected);
}

export function encryptMessage(message: string, key: MessageKey, random: Buffer = randomBytes(RANDOM_BYTES)): string {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(Buffer.byteLength(message));
  const plain = Buffer.concat([random, length, Buffer.from(message), Buffer.from(key.receiverId)]);
  const pad = PAD_BYTES - (plain.length % PAD_BYTES);
  const cipher = createCipheriv('aes-256-cbc', ...keyAndIv(key)).setAutoPadding(false);
  return Buffer.concat([cipher.update(plain), cipher.update(Buffer.alloc(pad, pad)), cipher.final()]).toString(
    'base64',
  );
}

/** Undefined when the key is wrong or the message is for another receiver. Verify the signature first. */
export function decryptMessage(encrypted: string, key: MessageKey): string | undefined {
  const bytes = Buffer.from(encrypted, 'base64');
  if (bytes.length < PAD_BYTES || bytes.length % 16 !== 0) return undefined;
  const decipher = createDecipheriv('aes-256-cbc', ...keyAndIv(key)).setAutoPadding(false);
  const plain = Buffer.concat([decipher.update(bytes), decipher.final()]);
  const pad = plain.readUInt8(plain.length - 1);
  const messageEnd = HEADER_BYTES + plain.readUInt32BE(RANDOM_BYTES);
  const receiverEnd = plain.length - pad;
  if (pad < 1 || pad > PAD_BYTES || messageEnd > receiverEnd) return undefined;
  if (plain.toString('utf8', messageEnd, receiverEnd) !== key.receiverId) return undefined;
  return plain.toString('utf8', HEADER_BYTES, messageEnd);
}

/** A file that someone sent to a WeCom smart robot: padded like a message, with no header. */
export function decryptFile(bytes: Buffer, encodingAesKey: string): Buffer | undefined {
  if (bytes.length === 0 || bytes.length % 16 !== 0) return undefined;
  const plain = createDecipheriv('aes-256-cbc', ...keyAndIv({ encodingAesKey }))
    .setAutoPadding(false)
    .update(bytes);
  const pad = plain.readUInt8(plain.length - 1);
  return pad < 1 || pad > PAD_BYTES ? undefined : plain.subarray(0, -pad);
}

function keyAndIv({ encodingAesKey }: Pick<MessageKey, 'encodingAesKey'>): [Buffer, Buffer] {
  const key = Buffer.from(`${encodingAesKey}=`, 'base64');
  return [key, key.subarray(0, 16)];
}
