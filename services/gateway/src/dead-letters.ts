import { z } from 'zod';
import { deadLettersOf, dropDeadLetter, getDeadLetter, listDeadLetters, readCursor } from '@countersign/contracts';
import { Refusal, replayDeadLetter, SERVICE_NAMES, toPage } from '@countersign/contracts';
import type { Caller, DeadLetterView, ServiceName } from '@countersign/contracts';
import { call, isOutage, serve, type ServiceCore } from '@countersign/messaging';

/** For each service, the number of the last letter shown. */
const places = z.record(z.string(), z.number().int());

const numberOf = (id: string): number => Number(id.split('.')[1]);

/** One list over the dead letters of every service. */
export function serveAllDeadLetters(service: ServiceCore): void {
  serve(service, listDeadLetters, async ({ query: { service: only, origin, limit, cursor } }) => {
    const before = readCursor(cursor, places) ?? {};
    const unreachable: ServiceName[] = [];
    const lists = await Promise.all(
      (only ? [only] : SERVICE_NAMES).map((name) =>
        call(service, deadLettersOf(name).list, { origin, before: before[name], limit: limit + 1 }).catch(
          (error: unknown) => {
            if (!isOutage(error)) throw error;
            unreachable.push(name);
            return [];
          },
        ),
      ),
    );
    const letters = newestFirst(lists, limit + 1);
    const shown = Object.fromEntries(letters.slice(0, limit).map((letter) => [letter.service, numberOf(letter.id)]));
    return {
      ...toPage(
        letters,
        limit,
        (letter) => letter,
        () => ({ ...before, ...shown }),
      ),
      unreachable,
    };
  });

  async function act(action: 'get' | 'replay' | 'drop', id: string, { id: by }: Caller): Promise<DeadLetterView> {
    const owner = SERVICE_NAMES.find((name) => name === /^(.+)\.\d{1,15}$/.exec(id)?.[1]);
    const letter = owner && (await call(service, deadLettersOf(owner).act, { action, number: numberOf(id), by }));
    if (letter) return letter;
    throw new Refusal(
      404,
      'dead_letter_not_found',
      `There is no dead letter "${id}". It may have been replayed or dropped.`,
    );
  }

  serve(service, getDeadLetter, ({ params }, { caller }) => act('get', params.id, caller));
  serve(service, replayDeadLetter, ({ params }, { caller }) => act('replay', params.id, caller));
  serve(service, dropDeadLetter, ({ params }, { caller }) => act('drop', params.id, caller).then(() => null));
}

/** Merges by time, but keeps each service's own order, which the cursor relies on. */
function newestFirst(lists: DeadLetterView[][], count: number): DeadLetterView[] {
  const merged: DeadLetterView[] = [];
  const timeOf = (list: DeadLetterView[]): string => list[0]?.created_at ?? '';
  while (merged.length < count) {
    const next = lists.reduce((newest, list) => (timeOf(list) > timeOf(newest) ? list : newest)).shift();
    if (!next) break;
    merged.push(next);
  }
  return merged;
}
