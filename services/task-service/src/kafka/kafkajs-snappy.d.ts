declare module 'kafkajs-snappy' {
  export default function snappyCodec(): unknown;
}
