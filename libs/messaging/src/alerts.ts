import { alertNoticed, storable, type AlertFacts } from '@countersign/contracts';
import { newTraceparent } from '@countersign/telemetry';
import type { UnitCore } from './transact.ts';

/** Fires an alert when the transaction commits. Raising a cause that is firing updates it and tells nobody again. */
export function raiseAlert(unit: UnitCore, facts: AlertFacts, traceparent: string = newTraceparent()): void {
  const summary = storable(facts.summary, 2000);
  unit.send(alertNoticed, { ...facts, summary, state: 'firing', at: stamp(), traceparent });
}

/** Harmless when the cause is not firing. */
export function resolveAlert(unit: UnitCore, cause: string, traceparent: string = newTraceparent()): void {
  unit.send(alertNoticed, { cause, state: 'resolved', at: stamp(), traceparent });
}

let lastStamp = 0;

/** Never the same twice, so that two notices within a millisecond keep their order. */
function stamp(): string {
  lastStamp = Math.max(lastStamp + 1, Date.now());
  return new Date(lastStamp).toISOString();
}
