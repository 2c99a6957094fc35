import cronstrue from 'cronstrue';
import 'cronstrue/locales/zh_CN.js';
import { lastKnownDay } from './coverage.ts';
import { DAY, parseExpression, WEEKDAY, type Expression } from './expression.ts';
import type { Timing } from './timing.ts';
import { findRefusal } from './validate.ts';
import { wallClock } from './zone.ts';

export interface Description {
  en: string;
  zh: string;
}

const DATES_SHOWN_MAX = 5;

/** The timing in words. One that `compileTiming` refuses is described by the reason. */
export function describeTiming(timing: Timing): Description {
  const expression =
    findRefusal(timing) ?? (timing.cron === undefined ? undefined : parseExpression(timing.cron, timing.dialect));
  if (expression && !expression.ok) return { en: expression.message, zh: `时间设置无效：${expression.message}` };

  const { timezone, at, starts_at, ends_at, calendar, include_dates, exclude_dates, spread_s } = timing;
  const local = (instant: string): string => wallClock(new Date(instant), timezone).replace(/:00$/, '');
  const en: string[] = [];
  const zh: string[] = [];
  const add = (english: string, chinese: string): void => {
    en.push(english);
    zh.push(chinese);
  };

  if (expression) add(`${inWords(expression, 'en')} (${timezone})`, `${inWords(expression, 'zh_CN')}（${timezone}）`);
  if (at) add(`Once at ${local(at)} (${timezone})`, `仅一次，${local(at)}（${timezone}）`);
  if (calendar) {
    const until = lastKnownDay(timing);
    const workdays = calendar === 'cn_workdays';
    add(
      `only on Chinese ${workdays ? 'working days' : 'days off'} (moved days known until ${until}, then statutory holidays alone)`,
      `仅限中国${workdays ? '工作日' : '休息日'}（调休数据截至 ${until}，此后仅计法定节日）`,
    );
    if (expression && expression.fields[WEEKDAY] !== '*') {
      add('not on moved days that fall on other weekdays', '调休到其他星期的日子不触发');
    }
  }
  if (include_dates?.length) {
    add(`also counting ${listed(include_dates, ', ', 'in all')}`, `另计入 ${listed(include_dates, '、', '天')}`);
  }
  if (exclude_dates?.length) {
    add(`except ${listed(exclude_dates, ', ', 'in all')}`, `排除 ${listed(exclude_dates, '、', '天')}`);
  }
  if (starts_at) add(`from ${local(starts_at)}`, `自 ${local(starts_at)} 起`);
  if (ends_at) add(`until ${local(ends_at)}`, `至 ${local(ends_at)} 止`);
  if (spread_s) add(`delayed by a fixed amount under ${spread_s} s`, `固定错峰延后，不超过 ${spread_s} 秒`);
  return { en: en.join('; '), zh: zh.join('；') };
}

function inWords({ fields, dialect, fromMonthEnd }: Expression, locale: 'en' | 'zh_CN'): string {
  const say = (parts: readonly string[]): string => {
    const words = spelledOut(parts.join(' '), { locale, dayOfWeekStartIndexZero: dialect === 'unix' });
    if (locale === 'en') return words;
    // W knows no holidays, which 工作日 alone would suggest.
    return words.replace(/, ?/g, '，').replace(/^在/, '').replace('工作日', '工作日（指周一至周五）');
  };
  if (fromMonthEnd?.nearestWeekday) {
    const suffix = locale === 'en' ? ', moved to the nearest weekday' : '，遇周末改到最近的周一至周五';
    return say(fields.with(DAY, `L-${fromMonthEnd.days}`)) + suffix;
  }
  // Either day field is enough to fire, which cronstrue's single sentence does not make plain.
  if (fields[DAY] !== '*' && fields[WEEKDAY] !== '*') {
    const [byDay, byWeekday] = [say(fields.with(WEEKDAY, '*')), say(fields.with(DAY, '*'))];
    return locale === 'en'
      ? `${byDay}; and also ${byWeekday.replace(/^./, (c) => c.toLowerCase())}`
      : `${byDay}；以及 ${byWeekday}`;
  }
  const daily = /^[\d,]+$/.test(fields[2] ?? '') && fields.slice(DAY).every((field) => field === '*');
  if (!daily) return say(fields);
  return locale === 'en' ? `${say(fields)}, every day` : `每天 ${say(fields)}`;
}

/** cronstrue knows fewer forms than croner runs, such as `MON#L`. Those are shown as they are written. */
function spelledOut(pattern: string, options: Parameters<typeof cronstrue.toString>[1]): string {
  try {
    return cronstrue.toString(pattern, { ...options, use24HourTimeFormat: true });
  } catch {
    return `"${pattern}"`;
  }
}

function listed(days: readonly string[], separator: string, unit: string): string {
  const shown = days.toSorted().slice(0, DATES_SHOWN_MAX).join(separator);
  return days.length > DATES_SHOWN_MAX ? `${shown}… (${days.length} ${unit})` : shown;
}
