import type { ReactNode } from 'react';
import { verifyTicket } from '@countersign/contracts';
import { useRead } from '../data/api.ts';
import { t } from '../text/language.ts';
import { Modal } from '../ui/dialog.tsx';
import { Loaded, Notice } from '../ui/page.tsx';

export function VerifyTicket({ code }: { code: string }): ReactNode {
  return <Modal title={t('Verify', '校验')}>{() => <Verdict code={code} />}</Modal>;
}

function Verdict({ code }: { code: string }): ReactNode {
  return (
    <Loaded from={useRead(verifyTicket, { params: { task_code: code } })}>
      {({ events, faults }) =>
        faults.length > 0 ? (
          <Notice tone="bad">{faults.map(({ fault }) => fault).join('\n')}</Notice>
        ) : (
          <Notice tone="good">
            {t(
              `The hash chain is whole, and each event keeps the rules. Events checked: ${events}.`,
              `哈希链完整，每条事件都符合规则。共检查 ${events} 条事件。`,
            )}
          </Notice>
        )
      }
    </Loaded>
  );
}
