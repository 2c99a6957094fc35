import { messageOf } from '@countersign/telemetry';

export interface Finding {
  readonly check: string;
  readonly status: 'ok' | 'warning' | 'fault';
  /** What was found and, unless all is well, how to mend it. */
  readonly detail: string;
}

export const ok = (check: string, detail: string): Finding => ({ check, status: 'ok', detail });
export const warning = (check: string, detail: string): Finding => ({ check, status: 'warning', detail });
export const fault = (check: string, detail: string): Finding => ({ check, status: 'fault', detail });

/** A check that throws is a fault, and the others still run. */
export async function attempt(check: string, look: () => Promise<Finding[]> | Finding[]): Promise<Finding[]> {
  try {
    return await look();
  } catch (error) {
    return [fault(check, messageOf(error))];
  }
}
