export type Dialect = 'unix' | 'quartz';

/** When a schedule comes due: by `cron` or once `at`, never both. docs/reference/cron.md gives the rules. */
export interface Timing {
  cron?: string | undefined;
  /** An ISO instant with its offset. */
  at?: string | undefined;
  dialect?: Dialect | undefined;
  timezone: string;
  /** Inclusive, as is `ends_at`. */
  starts_at?: string | undefined;
  ends_at?: string | undefined;
  calendar?: 'cn_workdays' | 'cn_days_off' | undefined;
  /** Days (YYYY-MM-DD in the zone) that never fire. */
  exclude_dates?: readonly string[] | undefined;
  /** Days that `calendar` lets through whatever its data says. The cron must still match them. */
  include_dates?: readonly string[] | undefined;
  /** Up to this day, the two lists hold the moved days that the calendar's data lacks. */
  calendar_checked_until?: string | undefined;
  /** Delays every slot by one fixed amount below this many seconds, chosen by the seed. */
  spread_s?: number | undefined;
}

export interface Recurrence {
  /** The first slot strictly after `after`, or undefined if there is none. */
  next(after: Date): Date | undefined;
}

export type TimingErrorCode = 'cron_invalid' | 'dialect_ambiguous' | 'timezone_invalid' | 'timing_invalid';

export interface TimingRefusal {
  ok: false;
  code: TimingErrorCode;
  message: string;
}

export type CompiledTiming = { ok: true; recurrence: Recurrence } | TimingRefusal;

export function refuse(code: TimingErrorCode, message: string): TimingRefusal {
  return { ok: false, code, message };
}
