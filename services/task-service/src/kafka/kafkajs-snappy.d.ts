declare module 'kafkajs-snappy' {
  export default function snappyCodec(): { decompress(bytes: Buffer): Promise<Buffer> };
}
