import type { RunEvent } from '@countersign/contracts';
import type { JobKind, NewJob } from '@countersign/messaging';
import type { PartFinding } from './verdict.ts';

export interface Submission extends RunEvent {
  /** Why its look-ups have failed for good. All that is left is to return the run. */
  readonly abandoned?: string;
}

export interface Progress {
  /** A returned run is watched for late proof, and an accepted one for a takedown. */
  readonly stage: 'submitted' | 'returned' | 'accepted';
  readonly findings: readonly PartFinding[];
  readonly looks: number;
  /** How many callbacks the last look had. */
  readonly callbacks: number;
}

export const confirmJob: JobKind<Submission, Progress> = { name: 'confirm' };

export function jobOf(payload: Submission): NewJob<Submission> {
  return { key: `${payload.task_code} ${payload.seq}`, lane: payload.run.channel, payload };
}
