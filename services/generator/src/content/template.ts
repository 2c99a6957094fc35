import { Liquid, type Template } from 'liquidjs';
import { LRUCache } from 'lru-cache';
import { storable, type ScheduleVersion } from '@countersign/contracts';
import { messageOf } from '@countersign/telemetry';

const TITLE_CHARS_MAX = 500;
const TEXT_CHARS_MAX = 100_000;
const RENDER_MS_MAX = 2000;

export type Rendered = { readonly title: string; readonly text: string } | { readonly problem: string };

interface Zone {
  readonly engine: Liquid;
  readonly clock: Intl.DateTimeFormat;
}

const zones = new LRUCache<string, Zone>({
  max: 100,
  memoMethod: (timeZone) => ({
    engine: new Liquid({
      timezoneOffset: timeZone,
      // A misspelt name must be an error, not a gap in a published post.
      strictVariables: true,
      strictFilters: true,
      lenientIf: true,
      ownPropertyOnly: true,
      // No partials, so `include` and `render` reach no file.
      templates: {},
      renderLimit: RENDER_MS_MAX,
      memoryLimit: 20 * TEXT_CHARS_MAX,
    }),
    // Swedish writes 2027-01-05 09:00.
    clock: new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'short' }),
  }),
});

const parsed = new LRUCache<string, Template[], Zone>({
  maxSize: 4_000_000,
  sizeCalculation: (_templates, key) => key.length + 200,
  memoMethod: (key, _stale, { context }) => context.engine.parse(key.slice(key.indexOf('\n') + 1)),
});

/** A schedule's title and text for one slot. */
export function renderPost(schedule: ScheduleVersion, slot: string, dueAt: Date): Rendered {
  const { id, timezone } = schedule;
  const zone = zones.memo(timezone);
  const [date, time] = zone.clock.format(dueAt).split(' ');
  const variables = { schedule: id, slot, due_at: dueAt.toISOString(), date, time, timezone };

  function render(field: 'title' | 'template', charsMax: number): string {
    try {
      const templates = parsed.memo(`${timezone}\n${schedule[field]}`, { context: zone });
      const output = String(zone.engine.renderSync(templates, variables)).trim();
      if (output === '') throw new Error('it gives no text');
      if (output.length > charsMax) throw new Error(`it gives more than ${charsMax} characters`);
      return storable(output, charsMax);
    } catch (cause) {
      const advice = `Correct it; the variables are ${Object.keys(variables).join(', ')}.`;
      throw new Error(`${field}: ${storable(messageOf(cause), 500)}. ${advice}`, { cause });
    }
  }

  try {
    return { title: render('title', TITLE_CHARS_MAX), text: render('template', TEXT_CHARS_MAX) };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}
