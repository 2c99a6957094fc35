import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Refusal } from '@countersign/contracts';
import { importTickets, writeTickets } from './index.ts';
import { readRow } from './row.ts';

const tickets = ['A-1', 'A-2'].map((task_code) => ({
  task_code,
  title: '整理, "周报"',
  status: 'dispatched',
  executor: 'li',
  labels: ['甲', '乙'],
  blocked_by: [],
  priority: 1,
  due_at: '2027-01-05T01:00:00.000Z',
}));
const onePage = (items: any[]) => async () => ({ items, next_cursor: null });
const edit = fc.tuple(
  fc.nat(),
  fc.nat(4),
  fc.oneof(
    fc.uint8Array({ maxLength: 3 }),
    fc.constantFrom('"', ',', '\n', '{', '\\').map((mark) => Buffer.from(mark)),
  ),
);

it.each(['csv', 'jsonl', 'xlsx'] as const)(
  'reads a damaged %s file, or refuses it with nothing sent',
  async (format) => {
    const timezone = 'Asia/Shanghai';
    const file = await buffer(await writeTickets({ format, language: 'en', timezone, list: onePage(tickets) }));
    let read = 0;
    const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
      const damaged = edits.reduce<Buffer>((bytes, [place, cut, put]) => {
        const at = place % bytes.length;
        // A workbook whose length changes is refused too early to teach anything.
        return Buffer.concat([bytes.subarray(0, at), put, bytes.subarray(at + (format === 'xlsx' ? put.length : cut))]);
      }, file);
      let sent = 0;
      const send = async (commands: { task_code: string }[]) => {
        sent += commands.length;
        return commands.map(({ task_code }) => ({ outcome: 'created' as const, task_code }));
      };
      await importTickets(damaged, {
        dryRun: false,
        timezone,
        send,
        listActors: onePage([{ id: 'li', pools: [] }]),
      }).then(
        () => read++,
        (error: unknown) => {
          if (!(error instanceof Refusal)) throw error;
          expect([error.status, sent]).toEqual([400, 0]);
        },
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 80 });
    expect(read).toBeGreaterThan(5);
  },
);

it('spells actors and pools as they are saved', async () => {
  const sent: object[] = [];
  const send = async (commands: { task_code: string }[]) => {
    sent.push(...commands);
    return commands.map(({ task_code }) => ({ outcome: 'created' as const, task_code }));
  };
  const listActors = onePage(['li', 'bot'].map((id) => ({ id, pools: ['writers'] })));
  const file = Buffer.from('task_code,title,pool,acceptor\nA-1,周报,Writers,Li\n');
  await importTickets(file, { dryRun: false, timezone: 'UTC', send, listActors });
  expect(sent).toMatchObject([{ pool: 'writers', acceptor: 'li' }]);
});

it.each(['dispatched', 'in_progress'] as const)('puts a claimed ticket that is %s back in its pool', (status) => {
  expect(readRow({ task_code: 'A-1', title: '周报', status, pool: 'writers', executor: 'bot' })).toMatchObject({
    command: { pool: 'writers', executor: undefined },
    note: expect.stringContaining('in its pool'),
  });
});
