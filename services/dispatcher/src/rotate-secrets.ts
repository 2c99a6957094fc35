import { Refusal, resealOf, rotateSecrets, SERVICE_NAMES } from '@countersign/contracts';
import { call, serve, type ServiceCore } from '@countersign/messaging';

export function serveRotation(service: ServiceCore): void {
  serve(service, rotateSecrets, async () => {
    const { keyId } = await service.secrets();
    const shares = await Promise.all(
      SERVICE_NAMES.map(async (name) => ({ name, ...(await call(service, resealOf(name), null)) })),
    );
    const other = shares.find(({ key_id }) => key_id !== keyId);
    if (other) {
      const detail = `The ${other.name} service seals with key ${other.key_id}, and the dispatcher with ${keyId}.`;
      throw new Refusal(409, 'keys_differ', `${detail} Restart every service with the same keys, and rotate again.`);
    }
    return { key_id: keyId, resealed: shares.reduce((total, { resealed }) => total + resealed, 0) };
  });
}
