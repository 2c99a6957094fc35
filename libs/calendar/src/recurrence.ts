import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { Refusal } from '@countersign/contracts';
import { dayFilter } from './days.ts';
import { parseExpression } from './expression.ts';
import { repeating } from './repeating.ts';
import type { CompiledTiming, Recurrence, Timing } from './timing.ts';
import { findRefusal } from './validate.ts';
import { wallClock } from './zone.ts';

/** How many matching days in a row the filters may reject before a timing counts as never firing. */
const REJECTED_DAYS_MAX = 3000;

// The seed is not part of the key, so schedules with the same timing share an entry.
const compiled = new LRUCache<string, CompiledTiming>({
  max: 20_000,
  maxSize: 20_000_000,
  sizeCalculation: (_value, key) => key.length,
});

/** `spreadSeed`, usually the schedule's id, picks the schedule's place within `spread_s`. */
export function compileTiming(timing: Timing, spreadSeed: string): CompiledTiming {
  // Callers pass whole schedules, so only the members that matter go into the key or stay referenced.
  const { cron, at, dialect, timezone, starts_at, ends_at, calendar, exclude_dates, include_dates, spread_s } = timing;
  const own = { cron, at, dialect, timezone, starts_at, ends_at, calendar, exclude_dates, include_dates, spread_s };
  const key = JSON.stringify(own);
  let result = compiled.get(key);
  if (!result) compiled.set(key, (result = compile(own)));
  return result.ok && spread_s ? { ok: true, recurrence: spread(result.recurrence, spread_s, spreadSeed) } : result;
}

/** The same, but throws the refusal. */
export function recurrenceOf(timing: Timing, spreadSeed: string): Recurrence {
  const result = compileTiming(timing, spreadSeed);
  if (!result.ok) throw new Refusal(400, result.code, result.message);
  return result.recurrence;
}

function compile(timing: Timing): CompiledTiming {
  const refusal = findRefusal(timing);
  if (refusal) return refusal;
  const expression = timing.cron === undefined ? undefined : parseExpression(timing.cron, timing.dialect);
  if (expression && !expression.ok) return expression;

  const { timezone } = timing;
  const slots = expression
    ? repeating(expression.pattern, expression.dialect, timezone)
    : once(Date.parse(timing.at ?? ''));
  const allows = dayFilter(timing, expression?.fromMonthEnd);
  const startMs = timing.starts_at === undefined ? -Infinity : Date.parse(timing.starts_at);
  const endMs = timing.ends_at === undefined ? Infinity : Date.parse(timing.ends_at);

  function next(after: Date): Date | undefined {
    let cursorMs = Math.max(after.getTime(), startMs - 1);
    for (let rejected = 0; rejected < REJECTED_DAYS_MAX; rejected++) {
      const slot = slots.next(new Date(cursorMs));
      if (!slot || slot.getTime() > endMs) return undefined;
      if (!allows || allows(wallClock(slot, timezone).slice(0, 10))) return slot;
      // Leave the whole day at once: it may hold 86,400 slots.
      const tomorrow = repeating('0 0 * * *', 'unix', timezone).next(slot);
      if (!tomorrow) return undefined;
      cursorMs = tomorrow.getTime() - 1;
    }
    return undefined;
  }
  return { ok: true, recurrence: { next } };
}

function once(atMs: number): Recurrence {
  return { next: (after) => (atMs > after.getTime() ? new Date(atMs) : undefined) };
}

/** Stored slots depend on this hash: changing it would move every spread schedule. */
function spread(recurrence: Recurrence, spreadS: number, seed: string): Recurrence {
  const delayMs = (hash('sha256', seed, 'buffer').readUInt32BE() % spreadS) * 1000;
  return {
    next(after) {
      const slot = recurrence.next(new Date(after.getTime() - delayMs));
      return slot && new Date(slot.getTime() + delayMs);
    },
  };
}
