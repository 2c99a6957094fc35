import { Gauge } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { listScorecards } from '@countersign/contracts';
import { useFilters, withQuery } from '../data/address.ts';
import { useList } from '../data/api.ts';
import { DAY_MS, formatCount, formatDuration, formatRate } from '../text/format.ts';
import { t } from '../text/language.ts';
import { Segments } from '../ui/filters.tsx';
import { Who } from '../ui/marks.tsx';
import { Empty, Page } from '../ui/page.tsx';
import { List } from '../ui/table.tsx';
import { TICKETS, useTicketTabs } from './tabs.ts';

const PERIODS = { week: t('7 days', '7 天'), month: t('30 days', '30 天'), quarter: t('90 days', '90 天') };
const DAYS: Record<string, number> = { week: 7, month: 30, quarter: 90 };

export function Scorecards(): ReactNode {
  const [{ period = 'week' }] = useFilters();
  const since = useMemo(() => new Date(Date.now() - (DAYS[period] ?? 7) * DAY_MS).toISOString(), [period]);
  const cards = useList(listScorecards, { query: { since, limit: 200 } }, { poll: false });
  const time = (seconds: number): string => (seconds >= 1 ? formatDuration(seconds) : '–');
  return (
    <Page title={TICKETS[1]} tabs={useTicketTabs()}>
      <div className="filters">
        <Segments name="period" label={t('Period', '时间范围')} options={PERIODS} />
      </div>
      <List
        from={cards}
        keyOf={({ actor }) => actor}
        href={({ actor }) => withQuery('/tickets', { executor: actor })}
        empty={
          <Empty icon={Gauge} title={t('Nobody has submitted work in this period.', '这段时间还没有人提交过成果。')} />
        }
        columns={[
          [t('Actor', '成员'), ({ actor }) => <Who id={actor} />, 'main'],
          [t('Submitted', '已提交'), ({ submitted }) => formatCount(submitted), 'figure'],
          [t('Accepted', '已验收'), ({ accepted }) => formatCount(accepted), 'figure'],
          [t('First pass', '一次通过率'), ({ first_pass_rate }) => formatRate(first_pass_rate), 'figure'],
          [t('Rework', '返工次数'), ({ rework }) => formatCount(rework), 'figure'],
          [t('Blocked', '受阻时长'), ({ blocked_s }) => time(blocked_s), 'figure'],
          [t('Waited for verdicts', '等待验收时长'), ({ waiting_s }) => time(waiting_s), 'figure'],
          [t('Verdicts given', '验收他人次数'), ({ verdicts }) => formatCount(verdicts), 'figure'],
        ]}
      />
    </Page>
  );
}
