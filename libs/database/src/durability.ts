import { sql } from 'kysely';

/** A condition that always holds, and lets the commit return before it is on disk. For a write that a crash may undo. */
export const WITHOUT_FSYNC = sql.raw(`(select set_config('synchronous_commit', 'off', true)) = 'off'`);
