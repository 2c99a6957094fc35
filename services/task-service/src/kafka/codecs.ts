import { promisify } from 'node:util';
import { unzip } from 'node:zlib';
import kafkajs from 'kafkajs';
import snappyCodec from 'kafkajs-snappy';
import { decompress as decompressLz4 } from 'lz4js';
import { ZSTDDecoder } from 'zstddec';

const { CompressionCodecs, CompressionTypes } = kafkajs;

/** For one batch, unpacked. Producers keep theirs to about 1 MB by default. */
const BYTES_MAX = 16 * 1024 * 1024;
const LZ4_RATIO_MAX = 255;

let zstd: Promise<ZSTDDecoder> | undefined;

/** Each stops at the limit, except snappy, whose format cannot grow more than 22 times. */
const DECOMPRESSORS: Record<number, (bytes: Buffer) => Promise<Uint8Array> | Uint8Array> = {
  [CompressionTypes.GZIP]: (bytes) => promisify(unzip)(bytes, { maxOutputLength: BYTES_MAX }),
  [CompressionTypes.Snappy]: (bytes) => snappyCodec().decompress(bytes),
  [CompressionTypes.LZ4]: (bytes) => decompressLz4(bytes, Math.min(bytes.length * LZ4_RATIO_MAX, BYTES_MAX + 1)),
  // It gives nothing if the bytes do not fit.
  [CompressionTypes.ZSTD]: async (bytes) => (await (zstd ??= startZstd())).decode(bytes, BYTES_MAX),
};

async function startZstd(): Promise<ZSTDDecoder> {
  const decoder = new ZSTDDecoder();
  await decoder.init();
  return decoder;
}

/**
 * The producer or the topic picks the codec; we write no compressed records. Our patch of kafkajs turns a batch that
 * fails here into one record marked `unreadable`, so that it is answered instead of stopping every source.
 */
export function registerCodecs(): void {
  for (const [type, decompress] of Object.entries(DECOMPRESSORS)) {
    CompressionCodecs[Number(type) as keyof typeof CompressionCodecs] = () => ({
      async decompress(bytes: Buffer): Promise<Buffer> {
        const { buffer, byteOffset, length } = await decompress(bytes);
        if (length === 0 || length > BYTES_MAX) throw new Error('too large, or damaged');
        return Buffer.from(buffer, byteOffset, length);
      },
    });
  }
}
