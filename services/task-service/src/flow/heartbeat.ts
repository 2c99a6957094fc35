import { heartbeatTask, Refusal } from '@countersign/contracts';
import { serve, transact } from '@countersign/messaging';
import { historyOf, requireTask, stateOf } from '../ledger/view.ts';
import { standing } from '../rules/act.ts';
import type { TaskService } from '../tables.ts';

export function serveHeartbeats(service: TaskService): void {
  serve(service, heartbeatTask, ({ params: { task_code }, body }, { caller }) =>
    transact(service, async ({ db }) => {
      const task = await requireTask(db, task_code, true);
      const state = stateOf(task, await historyOf(db, task));
      const { stint, seq } = state;
      const refusal = (status: number, code: string): Refusal =>
        new Refusal(
          status,
          code,
          `You do not hold ${task_code}, so stop work on it. ${standing(state, { actor: caller })}`,
        );
      if (!stint) throw refusal(409, 'wrong_state');
      // An amendment moves `seq` on, but the claim stands.
      if ((body.expected_seq ?? seq) < stint.seq) throw refusal(409, 'stale_seq');
      if (state.fields.executor !== caller.id) throw refusal(403, 'not_your_move');

      const leaseS = body.lease_s ?? stint.lease_s;
      if (leaseS === null) return { task_code, seq, lease_expires_at: task.lease_expires_at?.toISOString() ?? null };
      const lease_expires_at = new Date(Date.now() + leaseS * 1000);
      // A new version, since cached heads hold the end of the lease.
      await db
        .updateTable('task')
        .set({ lease_expires_at, version: task.version + 1 })
        .where('id', '=', task.id)
        .execute();
      return { task_code, seq, lease_expires_at: lease_expires_at.toISOString() };
    }),
  );
}
