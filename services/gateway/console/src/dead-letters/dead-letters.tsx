import { MailCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  dropDeadLetter,
  getDeadLetter,
  listDeadLetters,
  replayDeadLetter,
  SERVICE_NAMES,
  type ServiceName,
} from '@countersign/contracts';
import { useFilters } from '../data/address.ts';
import { api, useList, useRead } from '../data/api.ts';
import { t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { ActButton } from '../ui/button.tsx';
import { DeleteButton, Modal } from '../ui/dialog.tsx';
import { Filter } from '../ui/filters.tsx';
import { Json, Trace, When } from '../ui/marks.tsx';
import { Empty, Facts, Loaded, Notice, Page } from '../ui/page.tsx';
import { List } from '../ui/table.tsx';

const SHOWN_CHARS = 100_000;

export function DeadLetters(): ReactNode {
  const service = useFilters()[0].service as ServiceName | undefined;
  const letters = useList(listDeadLetters, { query: { service } });
  const silent = letters.lastPage?.unreachable.join(', ');
  return (
    <Page title={t('Dead letters', '死信')}>
      <div className="filters">
        <Filter name="service" label={t('Service', '服务')} options={SERVICE_NAMES} />
      </div>
      {silent && (
        <Notice tone="warn">
          {t(`No answer from ${silent}, whose letters are missing here.`, `${silent} 没有响应，这里缺少其死信。`)}
        </Notice>
      )}
      <List
        from={letters}
        keyOf={({ id }) => id}
        empty={
          <Empty icon={MailCheck} title={t('No dead letters', '没有死信')}>
            <p>
              {t(
                'A message or job that keeps failing is set aside here, so that it holds up no other.',
                '反复处理失败的消息或作业会被放到这里，以免拖住其他任务。',
              )}
            </p>
          </Empty>
        }
        columns={[
          [t('Origin', '来源'), ({ origin }) => origin, 'main'],
          [WORDS.reason, ({ cause }) => <span className="muted">{cause}</span>, 'wrap'],
          [WORDS.time, ({ created_at }) => <When at={created_at} />],
          [WORDS.actions, ({ id }) => <Actions id={id} />, 'buttons'],
        ]}
      />
    </Page>
  );
}

function Actions({ id }: { id: string }): ReactNode {
  const params = { id };
  const handedBack = t('Handed back. If it fails again, it returns here.', '已重新投递。如果再次失败，它会回到这里。');
  return (
    <div className="actions">
      <Modal title={id} label={t('Read', '查看')} button={{ tone: 'quiet' }} wide>
        {() => <Letter id={id} />}
      </Modal>
      <ActButton tone="quiet" act={() => api.call(replayDeadLetter, { params }).then(() => handedBack)}>
        {t('Replay', '重放')}
      </ActButton>
      <DeleteButton
        what={id}
        effect={t('It is gone for good, and is never worked.', '它将被永久丢弃，不会再处理。')}
        send={() => api.call(dropDeadLetter, { params })}
      />
    </div>
  );
}

function Letter({ id }: { id: string }): ReactNode {
  return (
    <Loaded from={useRead(getDeadLetter, { params: { id } }, { poll: false })}>
      {({ origin, cause, trace_id, bytes, body }) => (
        <div className="stack">
          <Facts
            of={[
              [t('Origin', '来源'), origin],
              [WORDS.reason, cause],
              [t('Bytes', '字节数'), bytes],
              [t('Trace', '链路'), trace_id && <Trace id={trace_id} />],
            ]}
          />
          <Json of={body.length > SHOWN_CHARS ? `${body.slice(0, SHOWN_CHARS)}…` : body} />
        </div>
      )}
    </Loaded>
  );
}
