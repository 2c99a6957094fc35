import type { ReactNode } from 'react';
import type { Run } from '@countersign/contracts';
import { pathTo } from '../data/address.ts';
import type { Listing } from '../data/api.ts';
import { causeOf } from '../text/causes.ts';
import { t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { Badge, Outside, Proof, Status, When } from '../ui/marks.tsx';
import { List } from '../ui/table.tsx';

export function MayBeLive(): ReactNode {
  return <Badge tone="warn">{t('May be live', '可能已发出')}</Badge>;
}

function outcomeOf({ proof, reason_code, may_be_live, status }: Run): ReactNode {
  if (proof) return <Proof grade={proof} />;
  return (
    reason_code && (
      <span className="badges">
        {causeOf(reason_code)} {may_be_live && status === 'FAILED' && <MayBeLive />}
      </span>
    )
  );
}

export function RunTable({ from, empty }: { from: Listing<Run>; empty: ReactNode }): ReactNode {
  return (
    <List
      from={from}
      empty={empty}
      keyOf={({ task_code }) => task_code}
      href={({ task_code }) => pathTo('runs', task_code)}
      columns={[
        [WORDS.status, ({ status }) => <Status of={status} />],
        [t('Schedule and channel', '计划与渠道'), ({ schedule, channel }) => `${schedule} → ${channel}`, 'main'],
        [t('Proof or cause', '证明或原因'), outcomeOf],
        [t('Post', '内容'), ({ url }) => url && <Outside href={url}>{t('View', '查看')}</Outside>, 'minor'],
        [t('Due', '计划时间'), ({ due_at }) => <When at={due_at} />],
      ]}
    />
  );
}
