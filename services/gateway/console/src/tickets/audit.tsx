import { useMutation } from '@tanstack/react-query';
import { Ban, ShieldCheck } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { listRefusals, verifyLedger, type VerifyReport } from '@countersign/contracts';
import { pathTo } from '../data/address.ts';
import { api, useList } from '../data/api.ts';
import { useMay } from '../data/session.ts';
import { formatCount } from '../text/format.ts';
import { t } from '../text/language.ts';
import { explainRefusal } from '../text/refusals.ts';
import { ACTIONS, WORDS } from '../text/words.ts';
import { Button } from '../ui/button.tsx';
import { When, Who } from '../ui/marks.tsx';
import { Empty, Failure, Notice, Page, Section } from '../ui/page.tsx';
import { List, Table } from '../ui/table.tsx';
import { TICKETS, useTicketTabs } from './tabs.ts';

const ticketHref = ({ task_code }: { task_code: string }): string => pathTo('tickets', task_code);

export function Audit(): ReactNode {
  const refusals = useList(listRefusals, { query: {} });
  return (
    <Page title={TICKETS[1]} tabs={useTicketTabs()}>
      <div className="stack loose">
        {useMay('admin') && <VerifyLedger />}
        <Section title={t('Refused attempts', '被拒绝的操作')}>
          <List
            from={refusals}
            keyOf={(_row, index) => index}
            href={ticketHref}
            empty={<Empty icon={Ban} title={t('The rules have refused nothing.', '还没有被规则拒绝的操作。')} />}
            columns={[
              [t('Ticket', '工单'), ({ task_code }) => task_code, 'main'],
              [t('Actor', '成员'), ({ actor }) => <Who id={actor} />],
              [t('Tried to', '尝试'), ({ action }) => ACTIONS[action].do],
              [WORDS.reason, explainRefusal, 'wrap'],
              [WORDS.time, ({ created_at }) => <When at={created_at} />],
            ]}
          />
        </Section>
      </div>
    </Page>
  );
}

function VerifyLedger(): ReactNode {
  const [sum, setSum] = useState<Pick<VerifyReport, 'tickets' | 'events' | 'faults'>>();
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);
  const verifying = useMutation({
    async mutationFn() {
      const { signal } = (running.current = new AbortController());
      let total: NonNullable<typeof sum> = { tickets: 0, events: 0, faults: [] };
      for (let cursor: string | undefined | null; cursor !== null;) {
        const part: VerifyReport = await api.call(verifyLedger, { query: { cursor } }, { signal });
        total = {
          tickets: total.tickets + part.tickets,
          events: total.events + part.events,
          faults: [...total.faults, ...part.faults],
        };
        setSum(total);
        cursor = part.next_cursor;
      }
    },
  });
  const start = (
    <Button busy={verifying.isPending} onClick={() => verifying.mutate()}>
      <ShieldCheck /> {t('Verify the ledger', '校验账本')}
    </Button>
  );
  const [tickets, events, faults] = [sum?.tickets, sum?.events, sum?.faults.length].map((count = 0) =>
    formatCount(count),
  );
  return (
    <Section title={t('Verification', '校验')} aside={start}>
      <p className="muted">
        {t(
          "Checks every ticket's hash chain, its rules and its stored files.",
          '逐一检查每张工单的哈希链、规则和已存文件。',
        )}
      </p>
      <Failure error={verifying.error} />
      {sum && (
        <Notice tone={sum.faults.length > 0 ? 'bad' : verifying.isSuccess ? 'good' : 'plain'}>
          <strong>
            {verifying.isSuccess ? t('The whole ledger is checked', '已检查整个账本') : t('So far', '目前进度')}
          </strong>
          {t(
            `Tickets: ${tickets}. Events: ${events}. Faults: ${faults}.`,
            `工单 ${tickets} 张，事件 ${events} 条，问题 ${faults} 处。`,
          )}
        </Notice>
      )}
      {sum && sum.faults.length > 0 && (
        <Table
          rows={sum.faults.slice(0, 500)}
          keyOf={(_row, index) => index}
          href={ticketHref}
          columns={[
            [t('Ticket', '工单'), ({ task_code }) => task_code, 'main'],
            [t('Fault', '问题'), ({ fault }) => fault, 'wrap'],
          ]}
        />
      )}
    </Section>
  );
}
