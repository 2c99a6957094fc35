import type { Clients } from './clients.ts';
import type { Random } from './random.ts';

export type Tickets = Awaited<ReturnType<typeof setUpTickets>>;

/** The ticket half of the load. */
export async function setUpTickets({ admin, overHttp, overNats }: Clients, random: Random) {
  for (const id of ['worker', 'lead']) await admin('POST', '/v1/actors', { id, kind: 'human' });
  const { token } = await admin('POST', '/v1/actors', {
    id: 'upstream',
    kind: 'system',
    speaks_for: ['worker', 'lead'],
  });
  /** The commands of each ticket that was begun. */
  const stories = new Map<string, any[]>();

  function overEitherOrBoth(commands: any[]): Promise<unknown> {
    const ways = [() => overNats(commands), () => overHttp(token, commands)];
    return Promise.all((random.chance(0.1) ? ways : [random.pick(ways)]).map((send) => send()));
  }

  /** Takes tickets through their stories a step at a time, with some commands sent twice. */
  async function live(count: number, send: (commands: any[]) => Promise<unknown>) {
    const batch = Array.from({ length: count }, () => {
      const story = storyOf(`C-${stories.size}`, random.chance(0.2));
      stories.set(story[0].task_code, story);
      return story;
    });
    for (let step = 0; batch.some((story) => story[step]); step++) {
      const commands = batch.flatMap((story) => story[step] ?? []);
      await send(commands.flatMap((command) => (random.chance(0.1) ? [command, command] : [command])));
    }
  }

  return { stories, batch: (count: number) => live(count, overEitherOrBoth), probe: () => live(1, overNats) };
}

/** `amend` is open in many states, so only its key keeps a repeat from applying twice. The early accept must stay refused. */
function storyOf(task_code: string, eventful: boolean): any[] {
  const receipt = (receipt_id: string, action: string, actor: string | undefined, more = {}) => ({
    type: 'receipt',
    task_code,
    receipt_id,
    action,
    actor,
    ...more,
  });
  const round = (n: number) => [
    receipt(`start${n}`, 'start', 'worker'),
    receipt(`submit${n}`, 'submit', 'worker', { evidence_ref: `e${n}` }),
  ];
  return [
    { type: 'dispatch', task_code, title: '混沌', executor: 'worker', acceptor: 'lead' },
    ...(eventful
      ? [
          receipt('early', 'accept', 'lead'),
          receipt('amend', 'amend', undefined, { title: '改', reason: 'r' }),
          ...round(0),
          receipt('return', 'return', 'lead', { reason: 'r' }),
        ]
      : []),
    ...round(1),
    receipt('accept', 'accept', 'lead'),
  ];
}
