import { checkCommands, type Answer } from '@countersign/contracts';
import { serve } from '@countersign/messaging';
import type { Ledger } from '../ledger/ledger.ts';
import type { TaskService } from '../tables.ts';

class RollBack extends Error {
  readonly answers: Answer[];

  constructor(answers: readonly Answer[]) {
    super('A dry run');
    this.answers = [...answers];
  }
}

/** A dry run is the real write path, rolled back, so its answers cannot drift from the real ones. */
export function serveCheck(service: TaskService, ledger: Ledger): void {
  serve(service, checkCommands, ({ body }, { caller }) =>
    ledger
      .apply(
        body.map((value) => ({ value, sender: caller })),
        (_unit, answers) => {
          throw new RollBack(answers);
        },
      )
      .catch((error: unknown) => {
        if (error instanceof RollBack) return error.answers;
        throw error;
      }),
  );
}
