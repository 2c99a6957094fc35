import { measureChannels, type AgentSettings, type ScheduleVersion } from '@countersign/contracts';
import { call } from '@countersign/messaging';
import { unlabelled, writePost, type Setback } from '../agent/index.ts';
import { explainFindings, inspect, type RecentPost } from '../gate/index.ts';
import type { Library } from '../knowledge/index.ts';
import type { Content, Generator, SlotId } from '../tables.ts';
import { misfitsOf } from './fit.ts';
import type { FindSchedule } from './schedules.ts';
import { renderSlot } from './template.ts';

const RECENT_SLOTS = 30;

export interface Workshop {
  readonly service: Generator;
  readonly library: Library;
  readonly findSchedule: FindSchedule;
}

export interface Order {
  readonly schedule: ScheduleVersion;
  readonly slot: string;
  readonly dueAt: Date;
  readonly traceparent: string;
  readonly returned?: { readonly content: Content; readonly reason: string };
}

type Piece = Content['texts'][number] | { readonly channels: string[]; readonly noPost: Setback };

export type Composed = { readonly content: Content } | { readonly noPost: Setback };

/** A slot's content from its templates alone. Pure. */
export function composeFromTemplate(schedule: ScheduleVersion, slot: string, dueAt: Date): Composed {
  return assemble(
    renderSlot(schedule, slot, dueAt).map((piece) => {
      if ('noPost' in piece) return piece;
      const { channels, post } = piece;
      const fault = explainFindings(inspect(post, schedule.gate));
      return fault
        ? { channels, noPost: { code: fault.code, reason: `The gate stopped the text. ${fault.message}` } }
        : { channels, post };
    }),
  );
}

/** A slot's content, through the schedule's agent if it has one. Nothing is stored but usage and sources. */
export async function compose({ service, library }: Workshop, order: Order): Promise<Composed> {
  const { schedule, slot, dueAt, traceparent, returned } = order;
  const { agent: settings, gate, timezone: timeZone } = schedule;
  if (!settings) return composeFromTemplate(schedule, slot, dueAt);
  const recent = await recentPosts(service, { schedule: schedule.id, slot }, settings);
  const publishedAt = `${dueAt.toLocaleString('en-GB', { timeZone, dateStyle: 'full', timeStyle: 'short' })} (${timeZone})`;

  const pieces = renderSlot(schedule, slot, dueAt).map(async (piece): Promise<Piece> => {
    if ('noPost' in piece) return piece;
    const { channels, post: brief, query } = piece;
    const isShared = (text: { channels: string[] }): boolean =>
      text.channels.some((channel) => channels.includes(channel));
    const before = returned?.content.texts.find(isShared)?.post;
    const rooms = await call(service, measureChannels, { channels, messages: settings.messages_max });
    const written = await writePost(
      {
        service,
        library,
        settings,
        gate,
        traceparent,
        misfits: (post) => misfitsOf(service, channels, post, settings.messages_max),
      },
      {
        schedule: schedule.id,
        brief,
        query,
        publishedAt,
        rooms: rooms.filter((room) => room !== null),
        recent: recent.filter(isShared),
        returned: returned &&
          before && { post: { ...before, text: unlabelled(before.text, settings.ai_label) }, reason: returned.reason },
      },
    );
    return { channels, ...written };
  });
  return assemble(await Promise.all(pieces));
}

/** One text's failure fails the slot, which is approved and retried as a whole. A skip concerns only its channels. */
function assemble(pieces: readonly Piece[]): Composed {
  const texts = pieces.filter((piece) => 'post' in piece);
  const without = pieces.filter((piece) => 'noPost' in piece);
  const decisive = without.find(({ noPost }) => !noPost.skip) ?? (texts.length === 0 ? without[0] : undefined);
  if (decisive) return { noPost: decisive.noPost };
  return { content: { texts, skipped: without.map(({ channels, noPost }) => ({ channels, ...noPost })) } };
}

async function recentPosts(
  { db }: Generator,
  { schedule, slot }: SlotId,
  { ai_label }: AgentSettings,
): Promise<(RecentPost & { channels: string[] })[]> {
  const rows = await db
    .selectFrom('slot')
    .innerJoin('revision', (join) =>
      join
        .onRef('revision.schedule', '=', 'slot.schedule')
        .onRef('revision.slot', '=', 'slot.slot')
        .onRef('revision.revision', '=', 'slot.revision'),
    )
    .select(['slot.slot', 'content'])
    .where('slot.schedule', '=', schedule)
    .where('slot.slot', '<>', slot)
    .where('state', 'in', ['in_review', 'ready'])
    .orderBy('due_at', 'desc')
    .limit(RECENT_SLOTS)
    .execute();
  return rows.flatMap((row) =>
    row.content.texts.map(({ channels, post }) => ({
      slot: row.slot,
      channels,
      title: post.title,
      text: unlabelled(post.text, ai_label),
    })),
  );
}
