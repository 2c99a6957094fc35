import { listSchedules, type ComingRun, type Page, type Schedule } from '@countersign/contracts';
import { call, unlessAway, type ServiceCore } from '@countersign/messaging';

/** Each schedule's next run on a channel, soonest first. Null while the scheduler is away, which must hide no fault. */
export async function comingRuns(service: ServiceCore, channel: string): Promise<ComingRun[] | null> {
  const runs: ComingRun[] = [];
  for (let cursor: string | undefined | null; cursor !== null;) {
    const page: Page<Schedule> | undefined = await unlessAway(
      call(service, listSchedules, { query: { channel, limit: 200, cursor } }),
    );
    if (!page) return null;
    for (const { id, channels, next_due_at } of page.items) {
      if (next_due_at && channels.includes(channel)) runs.push({ schedule: id, due_at: next_due_at });
    }
    cursor = page.next_cursor;
  }
  return runs.sort((a, b) => Date.parse(a.due_at) - Date.parse(b.due_at));
}
