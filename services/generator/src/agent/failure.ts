import { Refusal, type NoPost } from '@countersign/contracts';
import { ModelFailure } from '../models/index.ts';
import { ToolFailure } from '../tools/index.ts';

export interface Setback extends NoPost {
  /** Set when a fresh start may succeed: the least wait before it. */
  readonly retryAfterMs?: number;
}

export class BoundReached extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** Rethrows our own faults, which are the job's to retry. */
export function asSetback(error: unknown): Setback {
  if (error instanceof ModelFailure) {
    const { code, message: reason, retryAfterMs = 0 } = error;
    return code === 'model_refused' ? { code, reason } : { code, reason, retryAfterMs };
  }
  if (error instanceof ToolFailure) return { code: 'tool_unavailable', reason: error.message, retryAfterMs: 0 };
  if (error instanceof BoundReached || (error instanceof Refusal && error.status < 429)) {
    return { code: error.code, reason: error.message };
  }
  throw error;
}
