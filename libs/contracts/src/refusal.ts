import { z } from 'zod';

/** An RFC 9457 problem document. Some carry further members, such as `differs`. */
export const problem = z.looseObject({
  type: z.string(),
  title: z.string(),
  status: z.number().int(),
  code: z.string().describe('Stable; branch on this.'),
  detail: z.string().describe('The cause, and what to do.'),
});
export type Problem = z.infer<typeof problem>;

/** A request that was understood and turned down. It crosses NATS and HTTP unchanged, unlike a fault. */
export class Refusal extends Error {
  override readonly name: string = 'Refusal';
  readonly status: number;
  readonly code: string;
  readonly members: Readonly<Record<string, unknown>>;

  constructor(status: number, code: string, detail: string, members: Record<string, unknown> = {}) {
    super(detail);
    this.status = status;
    this.code = code;
    this.members = members;
  }

  static from({ type: _type, title: _title, status, code, detail, ...members }: Problem): Refusal {
    return new Refusal(status, code, detail, members);
  }

  toProblem(): Problem {
    const { status, code, message: detail } = this;
    return { ...this.members, type: `urn:countersign:${code}`, title: code.replaceAll('_', ' '), status, code, detail };
  }
}
