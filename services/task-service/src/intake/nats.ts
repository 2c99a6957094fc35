import { INTAKE_PREFIX } from '@countersign/contracts';
import { readStream, repeatAsLeader } from '@countersign/messaging';
import type { TaskService } from '../tables.ts';
import type { Intake } from './intake.ts';

const BEFORE_REOPENING_MS = 100;

/** One replica at a time reads `countersign.in.*`, which keeps each source's commands in the order sent. */
export function readNatsIntake(service: TaskService, intake: Intake): void {
  repeatAsLeader(service, 'intake', async (lease, epoch) => {
    await readStream(service, {
      subject: `${INTAKE_PREFIX}*`,
      inOrderWhile: () => lease.epoch === epoch,
      handle: (messages) =>
        intake.take(
          messages.map(({ subject, data, headers }) => ({
            source: subject.slice(INTAKE_PREFIX.length),
            body: data,
            traceparent: headers?.get('traceparent'),
          })),
          (unit) => lease.fence(unit.db, epoch),
        ),
    });
    return BEFORE_REOPENING_MS;
  });
}
