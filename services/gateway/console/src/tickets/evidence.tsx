import { Paperclip } from 'lucide-react';
import type { ReactNode } from 'react';
import type { EvidenceItem, TicketEvent } from '@countersign/contracts';
import { withQuery } from '../data/address.ts';
import { t } from '../text/language.ts';
import { Badge, Json, Outside, Text } from '../ui/marks.tsx';

export function Evidence({ of: { evidence_ref, evidence } }: { of: TicketEvent }): ReactNode {
  // Where none was given, the ledger makes a reference out of the first item.
  const first = evidence?.[0];
  const repeatsFirst = first && evidence_ref === (first.kind === 'link' ? first.url : `sha256:${first.sha256}`);
  if (!evidence_ref && !evidence?.length) return null;
  return (
    <div className="card stack">
      <small className="status">
        <Paperclip /> {t('Evidence', '证据')}
      </small>
      {evidence_ref && !repeatsFirst && <Text>{evidence_ref}</Text>}
      {evidence?.map((item, at) => (
        <div key={at}>
          <Item item={item} /> {item.note && <span className="muted">{item.note}</span>}
        </div>
      ))}
    </div>
  );
}

function Item({ item }: { item: EvidenceItem }): ReactNode {
  switch (item.kind) {
    case 'link':
      return <Outside href={item.url} />;
    case 'upload':
      return (
        <a className="link" download href={withQuery(`/v1/evidence/${item.sha256}`, { name: item.name })}>
          {item.name}
        </a>
      );
    case 'file':
      return (
        <>
          {item.name} <code className="whole">{item.sha256}</code>
        </>
      );
    case 'command':
      return (
        <div className="stack">
          <Json of={[`$ ${item.command}`, item.excerpt].filter(Boolean).join('\n')} />
          <span>
            <Badge tone={item.exit_code === 0 ? 'good' : 'bad'}>
              {t(`Exit code ${item.exit_code}`, `退出码 ${item.exit_code}`)}
            </Badge>
          </span>
        </div>
      );
  }
}
