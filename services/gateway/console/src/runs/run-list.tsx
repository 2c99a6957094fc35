import { Activity } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { getStatsBreakdown, listRuns, type RunFilter, type RunStatus } from '@countersign/contracts';
import { pathTo, useFilters } from '../data/address.ts';
import { useList, useRead } from '../data/api.ts';
import { useChannelIds, useScheduleIds } from '../data/choices.ts';
import { useMay } from '../data/session.ts';
import { formatCount, formatTime } from '../text/format.ts';
import { t } from '../text/language.ts';
import { RUN_STATUSES, WORDS } from '../text/words.ts';
import { Filter, FilterChip, Segments } from '../ui/filters.tsx';
import { Empty, Loaded, Page, Section, type Place } from '../ui/page.tsx';
import { Table } from '../ui/table.tsx';
import { BulkRetry } from './bulk-retry.tsx';
import { PauseEverything } from './pause.tsx';
import { RunTable } from './run-table.tsx';

export const RUNS: Place = ['/runs', t('Runs', '发布记录')];

const VIEWS = {
  all: t('All', '全部'),
  SUCCESS: RUN_STATUSES.SUCCESS,
  FAILED: RUN_STATUSES.FAILED,
  SKIPPED: RUN_STATUSES.SKIPPED,
  in_flight: t('In flight', '进行中'),
  missed: t('Missed', '漏发'),
};

export function RunList(): ReactNode {
  const [{ status, schedule, channel, since, until }] = useFilters();
  const filter = { schedule, channel, since, until };
  const [schedules, channels] = [useScheduleIds(), useChannelIds()];
  const actions = useMay('operator') && (
    <>
      <BulkRetry filter={filter} />
      <PauseEverything />
    </>
  );
  const timeOf = (at: string): string => (Number.isNaN(Date.parse(at)) ? at : formatTime(at));
  return (
    <Page title={RUNS[1]} actions={actions}>
      <div className="filters">
        <Segments name="status" label={WORDS.status} options={VIEWS} />
        {(schedules.length > 0 || schedule) && <Filter name="schedule" label={WORDS.schedule} options={schedules} />}
        {(channels.length > 0 || channel) && <Filter name="channel" label={WORDS.channel} options={channels} />}
        <FilterChip name="since" text={(at) => t(`Since ${timeOf(at)}`, `${timeOf(at)} 起`)} />
        <FilterChip name="until" text={(at) => t(`Before ${timeOf(at)}`, `${timeOf(at)} 前`)} />
      </div>
      {status === 'missed' ? (
        <Missed filter={{ schedule, channel, since }} />
      ) : status === 'in_flight' ? (
        (['RUNNING', 'PENDING'] as const).map((one) => (
          <Section key={one} title={RUN_STATUSES[one]}>
            <Runs query={{ ...filter, status: one }} />
          </Section>
        ))
      ) : (
        <Runs query={{ ...filter, status: status as RunStatus | undefined }} />
      )}
    </Page>
  );
}

function Runs({ query }: { query: RunFilter & { until?: string; status?: RunStatus } }): ReactNode {
  const mayOperate = useMay('operator');
  const empty = Object.values(query).some(Boolean) ? (
    <Empty icon={Activity} title={t('No run matches.', '没有符合条件的记录。')} />
  ) : (
    <Empty icon={Activity} title={t('No runs yet', '还没有发布记录')}>
      <p>
        {t(
          'Each time that a schedule is due, it makes one run for each of its channels.',
          '定时计划每到期一次，就为每个渠道生成一条发布记录。',
        )}
      </p>
      {mayOperate && (
        <Link href="/schedules" className="button primary">
          {t('Go to schedules', '去看定时计划')}
        </Link>
      )}
    </Empty>
  );
  return <RunTable from={useList(listRuns, { query })} empty={empty} />;
}

/** A missed run has no ticket, so there is only its count. */
function Missed({ filter }: { filter: RunFilter }): ReactNode {
  const breakdown = useRead(getStatsBreakdown, { query: { ...filter, by: 'schedule' } });
  return (
    <Loaded from={breakdown}>
      {({ items, since }) => {
        const rows = items.filter(({ missed }) => missed > 0);
        const from = formatTime(since);
        if (rows.length === 0)
          return <Empty icon={Activity} title={t(`Nothing was missed since ${from}.`, `${from} 以来没有漏发。`)} />;
        return (
          <>
            <p className="muted">
              {t(
                `Due since ${from}, and never started. Check that the scheduler runs; then open the schedule and backfill it.`,
                `${from} 以来到期却从未触发。请确认 scheduler 服务在运行，再打开计划补发。`,
              )}
            </p>
            <Table
              rows={rows}
              keyOf={({ key }) => key}
              href={({ key }) => pathTo('schedules', key)}
              columns={[
                [WORDS.schedule, ({ key }) => key, 'main'],
                [t('Due', '应发'), ({ due }) => formatCount(due), 'figure'],
                [VIEWS.missed, ({ missed }) => formatCount(missed), 'figure'],
              ]}
            />
          </>
        );
      }}
    </Loaded>
  );
}
