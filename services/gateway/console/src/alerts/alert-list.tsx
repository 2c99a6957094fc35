import { BellOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { listAlertRoutes, listAlerts, type AlertKind } from '@countersign/contracts';
import { useFilters } from '../data/address.ts';
import { useChoices, useList } from '../data/api.ts';
import { t } from '../text/language.ts';
import { ALERT_KIND_NAMES } from '../text/words.ts';
import { Filter, Segments } from '../ui/filters.tsx';
import { Empty, Loaded, Notice, Page, type Place } from '../ui/page.tsx';
import { More } from '../ui/table.tsx';
import { AlertCard } from './alert-card.tsx';

export const ALERT_TABS: Place[] = [
  ['/alerts', t('List', '列表')],
  ['/alert-routes', t('Routes and rules', '路由与规则')],
];

export function AlertList(): ReactNode {
  const [filters] = useFilters();
  const state = filters.state === 'resolved' ? 'resolved' : 'firing';
  const alerts = useList(listAlerts, { query: { state, kind: filters.kind as AlertKind | undefined } });
  const hasNoRoute = useChoices(listAlertRoutes)?.length === 0;
  return (
    <Page title={t('Alerts', '告警')} tabs={ALERT_TABS}>
      {hasNoRoute && (
        <Notice tone="warn">
          <p>
            {t('Alerts show only here, so nobody is told.', '告警目前只显示在这里，不会通知任何人。')}{' '}
            <Link className="link" href="/alert-routes">
              {t('Add a route.', '添加告警路由')}
            </Link>
          </p>
        </Notice>
      )}
      <div className="filters">
        <Segments
          name="state"
          label={t('State', '状态')}
          options={{ firing: t('Firing', '未恢复'), resolved: t('Resolved', '已恢复') }}
        />
        <Filter name="kind" label={t('Kind', '类型')} options={ALERT_KIND_NAMES} />
      </div>
      <Loaded from={alerts}>
        {(items) => (
          <div className="stack">
            {items.length === 0 && <Empty icon={BellOff} title={t('No alerts here.', '这里没有告警。')} />}
            {items.map((alert) => (
              <AlertCard key={alert.id} alert={alert} />
            ))}
          </div>
        )}
      </Loaded>
      <More from={alerts} />
    </Page>
  );
}
