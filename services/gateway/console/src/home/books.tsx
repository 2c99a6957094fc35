import { lazy, Suspense, type ReactNode } from 'react';
import { Link } from 'wouter';
import { getAlertRules, getStats, getStatsBreakdown, proofGrade, type Stats } from '@countersign/contracts';
import { useFilters, withQuery } from '../data/address.ts';
import { useRead } from '../data/api.ts';
import { DAY_MS, formatCount, formatRate, localZone } from '../text/format.ts';
import { t } from '../text/language.ts';
import { RUN_STATUSES } from '../text/words.ts';
import { Segments } from '../ui/filters.tsx';
import { Proof } from '../ui/marks.tsx';
import { Failure, Loaded, Section } from '../ui/page.tsx';

const RateChart = lazy(() => import('./rate-chart.tsx'));

/** The period slides in steps, so that its queries are not made anew at each render. */
const STEP_MS = 300_000;
const PERIODS = { day: t('24 hours', '24 小时'), week: t('7 days', '7 天'), month: t('30 days', '30 天') };
const DAYS: Record<string, number> = { day: 1, week: 7, month: 30 };

export function Books(): ReactNode {
  const [{ period = 'day' }] = useFilters();
  const days = DAYS[period] ?? 1;
  const since = new Date(Math.floor(Date.now() / STEP_MS) * STEP_MS - days * DAY_MS).toISOString();
  const by = days > 1 ? 'day' : 'hour';
  const stats = useRead(getStats, { query: { since } }, { keep: true });
  const overTime = useRead(getStatsBreakdown, { query: { since, by, timezone: localZone } }, { keep: true });
  const target = useRead(getAlertRules, {}).data?.rate_threshold;
  return (
    <Section
      title={t('Did it really go out?', '真的发出去了吗？')}
      aside={<Segments name="period" label={t('Period', '时间范围')} options={PERIODS} />}
    >
      <Failure error={stats.error ? null : overTime.error} />
      <Loaded from={stats}>
        {(figures) => (
          <div className="card books">
            <div className="rate">
              <Rate figures={figures} target={target} />
              <Suspense fallback={<div className="chart" />}>
                <RateChart points={overTime.data?.items} since={since} by={by} target={target} />
              </Suspense>
            </div>
            <Equation figures={figures} since={since} />
          </div>
        )}
      </Loaded>
    </Section>
  );
}

function Rate({
  figures: { effective_rate: rate, success_by_proof },
  target,
}: {
  figures: Stats;
  target?: number;
}): ReactNode {
  const isLow = rate !== null && rate < (target ?? 0);
  const line = formatRate(target ?? null);
  return (
    <div className="stack">
      <span className="muted">{t('Effective rate', '有效执行率')}</span>
      <span className={isLow ? 'figure ink-bad' : 'figure'}>{formatRate(rate)}</span>
      <small>
        {isLow ? t(`Below the ${line} line`, `低于 ${line} 的告警线`) : t(`The line is ${line}`, `告警线为 ${line}`)}
      </small>
      <ul className="proofs">
        {proofGrade.options.map((grade) => (
          <li key={grade}>
            <Proof grade={grade} /> {formatCount(success_by_proof[grade])}
          </li>
        ))}
      </ul>
    </div>
  );
}

const TERMS = [
  { of: 'due', name: t('Due', '应发') },
  { of: 'success', name: RUN_STATUSES.SUCCESS, status: 'SUCCESS', sign: '=' },
  { of: 'failed', name: RUN_STATUSES.FAILED, status: 'FAILED', sign: '+', ink: 'ink-bad' },
  { of: 'skipped', name: RUN_STATUSES.SKIPPED, status: 'SKIPPED', sign: '+', ink: 'ink-warn' },
  { of: 'in_flight', name: t('In flight', '进行中'), status: 'in_flight', sign: '+' },
  { of: 'missed', name: t('Missed', '漏发'), status: 'missed', sign: '+', ink: 'ink-bad' },
] satisfies { of: keyof Stats; name: string; status?: string; sign?: string; ink?: string }[];

function Equation({ figures, since }: { figures: Stats; since: string }): ReactNode {
  return (
    <div className="equation">
      {TERMS.map(({ of, name, status, sign, ink }) => (
        <Link key={of} href={withQuery('/runs', { status, since })} data-sign={sign}>
          <span className="muted">{name}</span>
          <strong className={figures[of] > 0 ? ink : undefined}>{formatCount(figures[of])}</strong>
        </Link>
      ))}
    </div>
  );
}
