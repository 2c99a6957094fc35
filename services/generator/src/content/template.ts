import {
  Liquid,
  LiquidError,
  Tag,
  Value,
  type Context,
  type TagToken,
  type Template,
  type TopLevelToken,
} from 'liquidjs';
import { LRUCache } from 'lru-cache';
import { storable, trimPost, type NoPost, type Post, type ScheduleVersion } from '@countersign/contracts';
import { messageOf } from '@countersign/telemetry';
import { POST_CHARS_MAX } from '../gate/index.ts';
import { useScheduleClock } from './dates.ts';

const TITLE_CHARS_MAX = 500;
/** For all of a slot's fields and channels together. */
const RENDER_MS_MAX = 2000;

type Outcome = { readonly post: Post; readonly query?: string } | { readonly noPost: NoPost };
export type Rendered = Outcome & { readonly channels: string[] };

class Skip extends Error {}

/** `{% skip "No news today" %}` is how a template says nothing on purpose. */
class SkipTag extends Tag {
  readonly #reason: Value;

  constructor(token: TagToken, rest: TopLevelToken[], liquid: Liquid) {
    super(token, rest, liquid);
    this.#reason = new Value(token.args.trim() || '""', liquid);
  }

  *render(context: Context): Generator<unknown, never, unknown> {
    throw new Skip(storable(String(yield this.#reason.value(context)), 500).trim() || 'The template skips this slot.');
  }
}

function engineFor(timezone: string): Liquid {
  const engine = new Liquid({
    timezoneOffset: timezone,
    // The default is the host's, so two replicas could name a weekday differently.
    locale: 'en-US',
    // A misspelt name must be an error, not a gap in a published post.
    strictVariables: true,
    strictFilters: true,
    lenientIf: true,
    ownPropertyOnly: true,
    // No partials, so `include` and `render` reach no file.
    templates: {},
    memoryLimit: 20 * POST_CHARS_MAX,
  });
  engine.registerTag('skip', SkipTag);
  useScheduleClock(engine, timezone);
  return engine;
}

interface Zone {
  readonly engine: Liquid;
  readonly clock: Intl.DateTimeFormat;
}

const zones = new LRUCache<string, Zone>({
  max: 100,
  memoMethod: (timeZone) => ({
    engine: engineFor(timeZone),
    // Swedish writes 2027-01-05 09:00.
    clock: new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'short' }),
  }),
});

const parsed = new LRUCache<string, Template[], Zone>({
  maxSize: 4_000_000,
  sizeCalculation: (_templates, key) => key.length + 200,
  memoMethod: (key, _stale, { context }) => context.engine.parse(key.slice(key.indexOf('\n') + 1)),
});

/** A schedule's templates, rendered for one slot. Channels that get the same text share it. */
export function renderSlot(schedule: ScheduleVersion, slot: string, dueAt: Date): Rendered[] {
  const { id, timezone, title, template, article, agent, channels } = schedule;
  const zone = zones.memo(timezone);
  const [date, time] = zone.clock.format(dueAt).split(' ');
  const variables = { schedule: id, slot, due_at: dueAt.toISOString(), date, time, timezone, channel: '' };

  const deadline = performance.now() + RENDER_MS_MAX;

  function render(field: string, source: string, charsMax: number): string {
    const trim = (text: string): string => (field === 'template' ? trimPost(text) : text.trim());
    if (schedule.literal) return trim(source);
    try {
      const templates = parsed.memo(`${timezone}\n${source}`, { context: zone });
      const output = trim(
        String(zone.engine.renderSync(templates, variables, { renderLimit: deadline - performance.now() })),
      );
      if (output === '') throw new Error('it gives no text');
      if (output.length > charsMax) throw new Error(`it gives more than ${charsMax} characters`);
      return storable(output, charsMax);
    } catch (cause) {
      if (cause instanceof LiquidError && cause.originalError instanceof Skip) throw cause.originalError;
      const advice = `Correct it; the variables are ${Object.keys(variables).join(', ')}.`;
      throw new Error(`${field}: ${storable(messageOf(cause), 500)}. ${advice}`, { cause });
    }
  }

  function renderFor(channel: string): Outcome {
    variables.channel = channel;
    try {
      const post: Post = {
        title: render('title', title, TITLE_CHARS_MAX),
        text: render('template', template, POST_CHARS_MAX),
      };
      if (article) {
        const author = article.author && render('article.author', article.author, TITLE_CHARS_MAX);
        const digest = article.digest && render('article.digest', article.digest, TITLE_CHARS_MAX);
        post.article = { cover: article.cover, author, digest };
      }
      return { post, query: agent?.query && render('agent.query', agent.query, POST_CHARS_MAX) };
    } catch (error) {
      if (!(error instanceof Skip)) return { noPost: { code: 'template_failed', reason: messageOf(error) } };
      return { noPost: { code: 'nothing_to_say', reason: error.message, skip: 'planned' } };
    }
  }

  const sources = [title, template, article?.author, article?.digest, agent?.query];
  if (channels.length === 0 || !sources.some((source) => source?.includes('channel')))
    return [{ channels, ...renderFor('') }];
  const groups = new Map<string, Rendered>();
  for (const channel of channels) {
    const outcome = renderFor(channel);
    const key = JSON.stringify(outcome);
    groups.set(key, { channels: [...(groups.get(key)?.channels ?? []), channel], ...outcome });
  }
  return [...groups.values()];
}
