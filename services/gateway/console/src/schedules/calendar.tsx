import { ChevronLeft, ChevronRight, SkipForward, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import {
  listComingSlots,
  listRuns,
  listSchedules,
  skipSlot,
  unskipSlot,
  type ComingSlot,
  type Run,
} from '@countersign/contracts';
import { pathTo, useFilters, withQuery } from '../data/address.ts';
import { api, useChoices, useRead } from '../data/api.ts';
import { useChannelIds, useScheduleIds } from '../data/choices.ts';
import { formatTime } from '../text/format.ts';
import { t } from '../text/language.ts';
import { PROOFS, RUN_STATUSES, WORDS } from '../text/words.ts';
import { ActButton, Button } from '../ui/button.tsx';
import { Filter } from '../ui/filters.tsx';
import { Status } from '../ui/marks.tsx';
import { Failure, Loading } from '../ui/page.tsx';
import { SchedulesPage } from './schedule-list.tsx';

const PER_DAY = 30;

/** Local midnight, so many days after this week's Monday. */
function dayAt(offset: number): Date {
  const today = new Date();
  return new Date(today.getFullYear(), today.getMonth(), today.getDate() - ((today.getDay() + 6) % 7) + offset);
}

export function Calendar(): ReactNode {
  const [filters, set] = useFilters();
  const week = Math.trunc(Number(filters.week)) || 0;
  const go = (to: number): void => set({ week: to === 0 ? undefined : String(to) });
  return (
    <SchedulesPage>
      <div className="filters">
        <Button
          className="icon"
          aria-label={t('The week before', '上一周')}
          data-key="ArrowLeft"
          data-repeats
          onClick={() => go(week - 1)}
        >
          <ChevronLeft />
        </Button>
        <Button onClick={() => go(0)}>{t('This week', '本周')}</Button>
        <Button
          className="icon"
          aria-label={t('The week after', '下一周')}
          data-key="ArrowRight"
          data-repeats
          onClick={() => go(week + 1)}
        >
          <ChevronRight />
        </Button>
        <Filter name="schedule" label={WORDS.schedule} options={useScheduleIds()} />
        <Filter name="channel" label={WORDS.channel} options={useChannelIds()} />
      </div>
      <div className="board week">
        {[0, 1, 2, 3, 4, 5, 6].map((day) => (
          <Day key={week * 7 + day} offset={week * 7 + day} />
        ))}
      </div>
    </SchedulesPage>
  );
}

/** What became of the day's runs, and then the slots that are still to come. */
function Day({ offset }: { offset: number }): ReactNode {
  const [{ schedule, channel }] = useFilters();
  const [since, until, now] = [dayAt(offset).toISOString(), dayAt(offset + 1).toISOString(), new Date().toISOString()];
  const common = { schedule, channel, until, limit: PER_DAY };
  const past = useRead(listRuns, { query: { ...common, since } }, { enabled: since <= now });
  const coming = useRead(listComingSlots, { query: { ...common, from: since } }, { enabled: until > now });
  const schedules = useChoices(listSchedules);
  // A post from a content calendar is known by its title; any other title is a template.
  const nameOf = (id: string): string => schedules?.find((one) => one.id === id && one.literal)?.title ?? id;
  const runs = past.data?.items.filter(({ due_at }) => due_at <= now).reverse();
  return (
    <section className="lane" aria-current={since <= now && now < until ? 'date' : undefined}>
      <h2>{formatTime(since, 'weekday')}</h2>
      <Failure error={past.error ?? coming.error} />
      {(past.isLoading || coming.isLoading) && <Loading />}
      {past.data?.next_cursor && (
        <Link className="button quiet" href={withQuery('/runs', { schedule, channel, since, until })}>
          {t('Earlier runs', '更早的记录')}
        </Link>
      )}
      {runs?.map((run) => (
        <Ran key={run.task_code} run={run} name={nameOf(run.schedule)} />
      ))}
      {coming.data?.items.map((slot) => (
        <Coming key={slot.schedule + slot.due_at} slot={slot} name={nameOf(slot.schedule)} />
      ))}
      {coming.data?.next_cursor && <small>{t('More follow. Filter to see them.', '后面还有，请筛选后查看。')}</small>}
    </section>
  );
}

function Ran({ run: { task_code, due_at, status, channel, proof }, name }: { run: Run; name: string }): ReactNode {
  return (
    <Link className="card" href={pathTo('runs', task_code)} data-row>
      <small>
        {formatTime(due_at, 'clock')} <Status of={status} bare />
      </small>
      <span className="clip">{name}</span>
      <small className="clip">{channel}</small>
      <small className="clip">{proof ? PROOFS[proof].name : RUN_STATUSES[status]}</small>
    </Link>
  );
}

function Coming({
  slot: { schedule: id, due_at, channels, skipped },
  name,
}: {
  slot: ComingSlot;
  name: string;
}): ReactNode {
  const time = formatTime(due_at, 'clock');
  const label = skipped
    ? t(`Do not skip ${id} at ${time}`, `不再跳过 ${time} 的 ${id}`)
    : t(`Skip ${id} at ${time}`, `跳过 ${time} 的 ${id}`);
  const toggle = (): Promise<unknown> =>
    skipped
      ? api.call(unskipSlot, { params: { id, due_at } })
      : api.call(skipSlot, { params: { id }, body: { due_at } });
  return (
    <div className="card coming">
      <small>
        {time}
        <ActButton tone="quiet" className="icon" aria-label={label} title={label} act={toggle}>
          {skipped ? <Undo2 /> : <SkipForward />}
        </ActButton>
      </small>
      <Link className="clip" href={pathTo('schedules', id)} data-row>
        {skipped ? <s>{name}</s> : name}
      </Link>
      <small className="clip">
        {skipped ? t('Will be skipped', '将被跳过') : channels.join(', ') || t('Opens a ticket', '创建工单')}
      </small>
    </div>
  );
}
