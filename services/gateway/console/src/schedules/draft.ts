import type { z } from 'zod';
import { scheduleSettings, type Schedule } from '@countersign/contracts';
import { localZone } from '../text/format.ts';

export type Settings = z.input<typeof scheduleSettings>;

/** The editor's values. What is switched off keeps its values here, and is left out on saving. */
export type Draft = Settings & {
  id: string;
  repeats: 'cron' | 'at';
  makes: 'post' | 'ticket';
  with_agent: boolean;
  with_review: boolean;
};

export function newDraft(channel: string | undefined): Partial<Draft> {
  return {
    repeats: 'cron',
    makes: 'post',
    cron: '0 9 * * 1-5',
    timezone: localZone,
    channels: channel ? [channel] : [],
  };
}

export function draftOf(saved: Schedule): Draft {
  // Without `enabled`, saving leaves alone a pause that someone has made meanwhile.
  const settings = Object.entries(saved).filter(([name]) => name in scheduleSettings.shape && name !== 'enabled');
  return {
    ...(Object.fromEntries(settings) as Settings),
    id: saved.id,
    repeats: saved.at ? 'at' : 'cron',
    makes: saved.ticket ? 'ticket' : 'post',
    with_agent: !!saved.agent,
    with_review: !!saved.review,
  };
}

export function settingsOf({ id: _id, repeats, makes, with_agent, with_review, ...settings }: Draft): Settings {
  const isPost = makes === 'post';
  const { at, calendar, include_dates, channels, ticket = {}, agent, review, article = {} } = settings;
  return {
    ...settings,
    // The editor has no field for a calendar's extra days, which are refused without it.
    ...(repeats === 'cron' ? { at: undefined, include_dates: calendar && include_dates } : { at, ...NOT_FOR_ONCE }),
    channels: isPost ? channels : [],
    ticket: isPost ? undefined : ticket,
    // An empty object, so that a switch without its fields is refused instead of being dropped.
    agent: isPost && with_agent ? (agent ?? { model: '' }) : undefined,
    review: isPost && with_review ? (review ?? { reviewers: [] }) : undefined,
    article: isPost && Object.keys(article).length > 0 ? article : undefined,
    gate: Object.keys(settings.gate ?? {}).length > 0 ? settings.gate : undefined,
  };
}

const NOT_FOR_ONCE = {
  cron: undefined,
  dialect: undefined,
  calendar: undefined,
  exclude_dates: undefined,
  include_dates: undefined,
  starts_at: undefined,
  ends_at: undefined,
};
