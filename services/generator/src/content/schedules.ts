import { LRUCache } from 'lru-cache';
import {
  getSchedule,
  hasRole,
  readScheduleVersions,
  Refusal,
  type Caller,
  type RunSpec,
  type ScheduleVersion,
} from '@countersign/contracts';
import { batched, call, type ServiceCore } from '@countersign/messaging';

export type FindSchedule = (run: Pick<RunSpec, 'schedule' | 'schedule_version'>) => Promise<ScheduleVersion>;

const keyOf = (id: string, version: number): string => `${id}:${version}`;

/** Gets from the scheduler the version of a schedule that a run names. Versions never change, so they are cached. */
export function scheduleFinder(service: ServiceCore): FindSchedule {
  const cache = new LRUCache<string, ScheduleVersion>({
    maxSize: 8_000_000,
    sizeCalculation: (schedule) => JSON.stringify(schedule).length,
  });
  const fetchOne = batched(async (wanted: { id: string; version: number }[]) => {
    const distinct = new Map(wanted.map((key) => [keyOf(key.id, key.version), key]));
    const found = await call(service, readScheduleVersions, [...distinct.values()]);
    const byKey = new Map(found.map((schedule) => [keyOf(schedule.id, schedule.version), schedule]));
    return wanted.map(({ id, version }) => byKey.get(keyOf(id, version)));
  });
  return async ({ schedule: id, schedule_version: version }) => {
    const cached = cache.get(keyOf(id, version));
    if (cached) return cached;
    const schedule = await fetchOne({ id, version });
    if (!schedule) throw new Error(`The scheduler has no version ${version} of the schedule "${id}"`);
    cache.set(keyOf(id, version), schedule);
    return schedule;
  };
}

/** Drafts and their sources are for operators, the schedule's owner and its reviewers. */
export function requireInsider(caller: Caller, { id, owner, review }: ScheduleVersion): void {
  if (caller.kind === 'service' || hasRole(caller, 'operator')) return;
  if (caller.id === owner || review?.reviewers.includes(caller.id)) return;
  throw new Refusal(
    403,
    'role_required',
    `This needs the operator role, or a place among the reviewers of "${id}". Ask an admin.`,
  );
}

/** Undefined once it is deleted. */
export function currentSchedule(service: ServiceCore, id: string): Promise<ScheduleVersion | undefined> {
  return call(service, getSchedule, { params: { id } }).catch((error: unknown) => {
    if (error instanceof Refusal && error.status === 404) return undefined;
    throw error;
  });
}
