import { recurrenceOf } from '@countersign/calendar';
import { checkContent, findActor, Refusal, requireChannels, type ScheduleVersion } from '@countersign/contracts';
import { call } from '@countersign/messaging';
import type { Scheduler } from './tables.ts';

export type Settings = Omit<ScheduleVersion, 'id' | 'version'>;

/**
 * Checks schedules with the services that would have to carry them out, and throws a `Refusal`.
 * One checker asks about each actor and each set of channels once.
 */
export function scheduleChecker(service: Scheduler): (id: string, settings: Settings) => Promise<void> {
  const asked = new Map<string, Promise<unknown>>();
  function once(question: string, ask: () => Promise<unknown>): Promise<unknown> {
    if (!asked.has(question)) asked.set(question, ask());
    return asked.get(question) as Promise<unknown>;
  }

  return async (id, settings) => {
    const schedule = { ...settings, id, version: 0 };
    const { owner, ticket, channels, enabled } = schedule;
    recurrenceOf(schedule, id);
    const contradiction = findContradiction(schedule);
    if (contradiction) throw new Refusal(400, 'invalid_request', contradiction);
    const actors = { owner, 'ticket.executor': ticket?.executor, 'ticket.acceptor': ticket?.acceptor };
    for (const [field, actor] of Object.entries(actors)) {
      if (actor === undefined || (await once(`actor ${actor}`, () => call(service, findActor, { id: actor }))))
        continue;
      throw new Refusal(
        400,
        'unknown_actor',
        `${field}: there is no actor "${actor}", or it is disabled. Name another.`,
      );
    }
    await call(service, checkContent, schedule);
    // Pausing must work when the channel does not.
    if (enabled && !ticket)
      await once(`channels ${channels.join()}`, () => call(service, requireChannels, { channels }));
  };
}

function findContradiction(schedule: ScheduleVersion): string | undefined {
  const { ticket, channels, owner, overlap } = schedule;
  if ((ticket === undefined) === (channels.length === 0)) return 'Give either channels or ticket, and not both.';
  if (!ticket) return undefined;
  const stray = (['agent', 'review', 'article'] as const).find((field) => schedule[field]);
  if (stray) return `${stray}: it is for posts, not for a ticket. Leave it out.`;
  if (overlap === 'skip') return 'overlap: an open ticket never holds back the next one. Leave it out.';
  if ((ticket.executor === undefined) === (ticket.pool === undefined)) return 'ticket: give either executor or pool.';
  if (ticket.executor !== (ticket.acceptor ?? owner)) return undefined;
  return `ticket: ${ticket.executor} cannot be both executor and acceptor. Name another acceptor; the default is the owner.`;
}
