import { repeat } from './loop.ts';
import type { ServiceCore } from './service.ts';

const PASS_MS = 3600 * 1000;
const RETENTION_DAYS = 90;

/**
 * Calls `forget` hourly, to delete operational rows that ended before `cutoff`. It is never for events or dedupe keys.
 * Every replica does so, which costs less than a lease would.
 */
export function retain(service: ServiceCore, name: string, forget: (cutoff: Date) => Promise<unknown>): void {
  repeat(service, `retention ${name}`, async () => {
    await forget(new Date(Date.now() - RETENTION_DAYS * 24 * 3600 * 1000));
    return PASS_MS;
  });
}
