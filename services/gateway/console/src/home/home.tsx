import { Coffee } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { getInbox, listAlerts } from '@countersign/contracts';
import { AlertCard } from '../alerts/alert-card.tsx';
import { useList, useRead } from '../data/api.ts';
import { useMay, useSession } from '../data/session.ts';
import { t } from '../text/language.ts';
import { NewTicket } from '../tickets/new-ticket.tsx';
import { TicketTable } from '../tickets/ticket-table.tsx';
import { Empty, Failure, Page, Section } from '../ui/page.tsx';
import { Books } from './books.tsx';
import { FirstSteps } from './first-steps.tsx';

export function Home(): ReactNode {
  const inbox = useList(getInbox, { query: { limit: 5 } });
  const alerts = useRead(listAlerts, { query: { state: 'firing', limit: 3 } });
  const firing = alerts.data?.items ?? [];
  const hasPools = useSession().caller.pools.length > 0;
  const allAlerts = (
    <Link href="/alerts" className="button quiet">
      {t('All alerts', '全部告警')}
    </Link>
  );
  return (
    <Page title={t('Home', '首页')} actions={<NewTicket />}>
      <div className="home stack loose">
        {useMay('operator') && <FirstSteps />}
        <Section title={t('Your move', '轮到你了')}>
          <TicketTable
            from={inbox}
            mine
            empty={<Empty icon={Coffee} title={t('Nothing waits for you.', '没有等你处理的事。')} />}
          />
        </Section>
        {hasPools && <Pooled />}
        <Failure error={alerts.error} />
        {firing.length > 0 && (
          <Section title={t('Firing alerts', '未恢复的告警')} aside={allAlerts}>
            {firing.map((alert) => (
              <AlertCard key={alert.id} alert={alert} brief />
            ))}
          </Section>
        )}
        <Books />
      </div>
    </Page>
  );
}

function Pooled(): ReactNode {
  const pooled = useList(getInbox, { query: { pooled: true, limit: 5 } });
  if (!pooled.error && !pooled.data?.length) return null;
  return (
    <Section title={t('In your pools', '可认领的工单')}>
      <TicketTable from={pooled} mine empty={null} />
    </Section>
  );
}
