import { listActors, listChannels, listSchedules } from '@countersign/contracts';
import { hasRole } from '@countersign/contracts';
import { useChoices } from './api.ts';
import { useSession } from './session.ts';

export function useActorIds(): { all: string[]; people: string[]; pools: string[] } {
  const actors = (useChoices(listActors) ?? []).filter(({ disabled }) => !disabled);
  return {
    all: actors.map(({ id }) => id),
    people: actors.filter(({ kind }) => kind === 'human').map(({ id }) => id),
    pools: [...new Set(actors.flatMap(({ pools }) => pools))],
  };
}

/** Only operators may list channels and schedules; others get none. */
export function useChannelIds(): string[] {
  return useChoices(listChannels, hasRole(useSession().caller, 'operator'))?.map(({ id }) => id) ?? [];
}

export function useScheduleIds(): string[] {
  return useChoices(listSchedules, hasRole(useSession().caller, 'operator'))?.map(({ id }) => id) ?? [];
}
