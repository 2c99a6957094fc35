import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';

/** The callback cryptography that WeChat and WeCom share. */
const PAD_BLOCK = 32;

export function signature(...parts: string[]): string {
  return createHash('sha1').update(parts.toSorted().join('')).digest('hex');
}

function keyAndIv(encodingAesKey: string): [Buffer, Buffer] {
  const key = Buffer.from(`${encodingAesKey}=`, 'base64');
  return [key, key.subarray(0, 16)];
}

export function encryptBytes(encodingAesKey: string, plain: Buffer): Buffer {
  const pad = PAD_BLOCK - (plain.length % PAD_BLOCK);
  const cipher = createCipheriv('aes-256-cbc', ...keyAndIv(encodingAesKey)).setAutoPadding(false);
  return Buffer.concat([cipher.update(plain), cipher.update(Buffer.alloc(pad, pad)), cipher.final()]);
}

export function encrypt(
  encodingAesKey: string,
  message: string,
  receiveId: string,
  random: Buffer = randomBytes(16),
): string {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(Buffer.byteLength(message));
  return encryptBytes(encodingAesKey, Buffer.concat([random, length, Buffer.from(message + receiveId)])).toString(
    'base64',
  );
}

export function decrypt(encodingAesKey: string, encrypted: string): { message: string; receiveId: string } {
  const decipher = createDecipheriv('aes-256-cbc', ...keyAndIv(encodingAesKey)).setAutoPadding(false);
  const padded = Buffer.concat([decipher.update(encrypted, 'base64'), decipher.final()]);
  const end = 20 + padded.readUInt32BE(16);
  return {
    message: padded.toString('utf8', 20, end),
    receiveId: padded.toString('utf8', end, padded.length - padded.readUInt8(padded.length - 1)),
  };
}
