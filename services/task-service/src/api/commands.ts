import {
  COMMAND_REFUSALS,
  dispatchTask,
  Refusal,
  sendCommands,
  sendReceipt,
  type Answer,
} from '@countersign/contracts';
import { batched, serve, type RequestContext } from '@countersign/messaging';
import type { Ledger, Submission } from '../ledger/ledger.ts';
import type { TaskService } from '../tables.ts';

const COMMANDS_PER_COMMIT = 2000;
const BULK_COMMANDS_MIN = 300;

export function serveCommands(service: TaskService, ledger: Ledger): void {
  /** Requests that arrive together share a commit; the commands of one request are never split. */
  const queue = (atOnce: number): ((request: Submission[]) => Promise<Answer[]>) =>
    batched(
      async (requests: Submission[][]) => {
        const answers = await ledger.apply(requests.flat());
        return requests.map(({ length }) => answers.splice(0, length));
      },
      { weightMax: COMMANDS_PER_COMMIT, weigh: ({ length }) => length, atOnce },
    );
  // Of two bulk commits, one is decided while the other is written. Small ones gain more by sharing a commit.
  const [small, bulk] = [queue(1), queue(2)];

  function applyAll(values: unknown[], { caller, traceparent }: RequestContext): Promise<Answer[]> {
    const apply = values.length < BULK_COMMANDS_MIN ? small : bulk;
    return apply(values.map((value) => ({ value, sender: caller, traceparent })));
  }

  /** `implied` is what the route itself says; the body may repeat it, but not contradict it. */
  async function applyOne(body: Record<string, unknown>, implied: object, context: RequestContext): Promise<Answer> {
    for (const [field, value] of Object.entries(implied)) {
      if ((body[field] ?? value) === value) continue;
      throw new Refusal(400, 'invalid_command', `${field}: on this route it is "${value}". Leave it out.`);
    }
    const [answer] = await applyAll([{ ...body, ...implied }], context);
    return orProblem(answer as Answer);
  }

  serve(service, sendCommands, ({ body }, context) => applyAll(body, context));
  serve(service, dispatchTask, ({ body }, context) => applyOne(body, { type: 'dispatch' }, context));
  serve(service, sendReceipt, ({ params, body }, context) => applyOne(body, { type: 'receipt', ...params }, context));
}

/** A problem document also carries the answer's members. `status` is taken there, so the ticket's is `ticket_status`. */
function orProblem(answer: Answer): Answer {
  const { status: ticket_status, ...members } = answer;
  const { error, differs, task_code } = answer;
  if (error) throw new Refusal(COMMAND_REFUSALS[error.code], error.code, error.message, { ...members, ticket_status });
  if (!differs) return answer;
  const detail = `${task_code} was dispatched before with another ${differs.join(', ')}. Amend it, or use a new task_code.`;
  throw new Refusal(409, 'task_differs', detail, { ...members, ticket_status });
}
