import { getImage, Refusal } from '@countersign/contracts';
import { call, type ServiceCore } from '@countersign/messaging';

/** The bytes of an uploaded image, which the generator keeps. */
export async function readImage(service: ServiceCore, sha256: string): Promise<Uint8Array | undefined> {
  try {
    return Buffer.from((await call(service, getImage, { params: { sha256 } })).data, 'base64');
  } catch (error) {
    if (error instanceof Refusal && error.code === 'image_not_found') return undefined;
    throw error;
  }
}
