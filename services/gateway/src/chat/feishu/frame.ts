import { BinaryReader, BinaryWriter, WireType } from '@bufbuild/protobuf/wire';

export const CONTROL = 0;
export const DATA = 1;

/** The protobuf message of Feishu's long connection, with the field numbers of its official SDK. */
export interface Frame {
  seqId: bigint | string;
  logId: bigint | string;
  service: number;
  method: number;
  headers: [key: string, value: string][];
  payloadEncoding?: string;
  payloadType?: string;
  payload?: Uint8Array;
  logIdNew?: string;
}

export function decodeFrame(bytes: Uint8Array): Frame {
  const frame: Frame = { seqId: '0', logId: '0', service: 0, method: CONTROL, headers: [] };
  readFields(bytes, {
    1: (reader) => (frame.seqId = reader.uint64()),
    2: (reader) => (frame.logId = reader.uint64()),
    3: (reader) => (frame.service = reader.int32()),
    4: (reader) => (frame.method = reader.int32()),
    5: (reader) => {
      const header: [string, string] = ['', ''];
      readFields(reader.bytes(), {
        1: (key) => (header[0] = key.string()),
        2: (value) => (header[1] = value.string()),
      });
      frame.headers.push(header);
    },
    6: (reader) => (frame.payloadEncoding = reader.string()),
    7: (reader) => (frame.payloadType = reader.string()),
    8: (reader) => (frame.payload = reader.bytes()),
    9: (reader) => (frame.logIdNew = reader.string()),
  });
  return frame;
}

export function encodeFrame(frame: Frame): Uint8Array {
  const writer = new BinaryWriter();
  const number = (field: number): BinaryWriter => writer.tag(field, WireType.Varint);
  const sized = (field: number): BinaryWriter => writer.tag(field, WireType.LengthDelimited);
  number(1).uint64(frame.seqId);
  number(2).uint64(frame.logId);
  number(3).int32(frame.service);
  number(4).int32(frame.method);
  for (const [key, value] of frame.headers) {
    sized(5).fork();
    sized(1).string(key);
    sized(2).string(value).join();
  }
  if (frame.payloadEncoding !== undefined) sized(6).string(frame.payloadEncoding);
  if (frame.payloadType !== undefined) sized(7).string(frame.payloadType);
  if (frame.payload) sized(8).bytes(frame.payload);
  if (frame.logIdNew !== undefined) sized(9).string(frame.logIdNew);
  return writer.finish();
}

function readFields(bytes: Uint8Array, fields: Record<number, (reader: BinaryReader) => unknown>): void {
  const reader = new BinaryReader(bytes);
  while (reader.pos < reader.len) {
    const [number, type] = reader.tag();
    const read = fields[number];
    if (read) read(reader);
    else reader.skip(type);
  }
}
