import type { z } from 'zod';
import { explainIssues, Refusal } from '@countersign/contracts';

/** For the routes that carry files, whose input no service checks first. */
export function readInput<Input>(shape: z.ZodType<Input>, given: unknown): Input {
  const parsed = shape.safeParse(given);
  if (parsed.success) return parsed.data;
  throw new Refusal(400, 'invalid_request', explainIssues(parsed.error));
}
