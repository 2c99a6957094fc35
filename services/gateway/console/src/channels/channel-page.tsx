import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import {
  checkChannel,
  deleteChannel,
  getChannel,
  listChannelChecks,
  listRuns,
  listSchedules,
} from '@countersign/contracts';
import { pauseChannel, resumeChannel, testChannel } from '@countersign/contracts';
import type { Channel, ChannelCheck, TestOutcome } from '@countersign/contracts';
import { pathTo, ticketPath, useIdInPath, withQuery } from '../data/address.ts';
import { api, useList, useRead } from '../data/api.ts';
import { RunTable } from '../runs/run-table.tsx';
import { adviceFor, causeOf } from '../text/causes.ts';
import { formatTime } from '../text/format.ts';
import { t } from '../text/language.ts';
import { CHANNEL_KIND_NAMES, PROOFS, WORDS } from '../text/words.ts';
import { ActButton } from '../ui/button.tsx';
import { Cause } from '../ui/cause.tsx';
import { DeleteButton, FormDialog, Modal } from '../ui/dialog.tsx';
import { Field } from '../ui/fields.tsx';
import { Badge, Outside, Proof, PublicAddress, When, Who } from '../ui/marks.tsx';
import { Facts, Fold, Loaded, Notice, Page, Section } from '../ui/page.tsx';
import { List } from '../ui/table.tsx';
import { ChannelForm } from './channel-form.tsx';
import { CHANNELS, ChannelState } from './channel-list.tsx';

const CHECKS_DRAWN = 60;
const OCCASIONS: Record<ChannelCheck['occasion'], string> = {
  save: t('On saving', '保存时'),
  request: t('On request', '手动检查'),
  patrol: t('Routine', '定期巡检'),
  failed_send: t('After a failed send', '发送失败后'),
};

export function ChannelPage(): ReactNode {
  const id = useIdInPath();
  const reading = useRead(getChannel, { params: { id } });
  const runs = useList(listRuns, { query: { channel: id, limit: 10 } });
  return (
    <Page title={id} parent={CHANNELS} actions={reading.data && <Actions channel={reading.data} />}>
      <Loaded from={reading}>
        {(channel) => (
          <div className="split">
            <div className="stack loose">
              <Health channel={channel} />
              <Section title={t('Runs', '发布记录')}>
                <RunTable
                  from={runs}
                  empty={
                    <p className="muted">{t('Nothing has been sent here yet.', '还没有通过这个渠道发送过内容。')}</p>
                  }
                />
              </Section>
            </div>
            <Particulars channel={channel} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function Health({ channel: { id, health } }: { channel: Channel }): ReactNode {
  const checks = useList(listChannelChecks, { params: { id }, query: { limit: CHECKS_DRAWN } });
  const verdictOf = ({ ok, reason_code }: ChannelCheck): string =>
    ok ? t('Passed', '通过') : causeOf(reason_code ?? '');
  return (
    <Section title={t('Health', '健康状况')}>
      {health && (
        <Notice tone={health.ok ? 'good' : 'bad'}>
          {health.ok ? (
            <strong>{t('It passed its last check', '最近一次检查已通过')}</strong>
          ) : (
            <Cause code={health.reason_code} detail={health.reason} />
          )}
          {health.unchecked.length > 0 && (
            <>
              <p>{t('Only a post can show the rest:', '有些情况只有实际发送才能确认，建议发送一条测试：')}</p>
              <small lang="en">{health.unchecked.join('\n')}</small>
            </>
          )}
          {health.repair_ticket && (
            <Link className="link" href={ticketPath(health.repair_ticket)}>
              {t('Its repair ticket', '查看维修工单')}
            </Link>
          )}
        </Notice>
      )}
      <div className="health" aria-hidden>
        {Array.from({ length: CHECKS_DRAWN }, (_, at) => checks.data?.[at]).map((check, at) => (
          <i
            key={at}
            className={check && (check.ok ? 'good' : 'bad')}
            title={check && `${formatTime(check.checked_at)} ${verdictOf(check)}`}
          />
        ))}
      </div>
      <Fold title={t('Every check', '全部检查记录')}>
        <List
          from={checks}
          keyOf={(_check, at) => at}
          empty={null}
          columns={[
            [WORDS.time, ({ checked_at }) => <When at={checked_at} />],
            [t('Occasion', '触发方式'), ({ occasion }) => OCCASIONS[occasion]],
            [t('Outcome', '结果'), (check) => <Badge tone={check.ok ? 'good' : 'bad'}>{verdictOf(check)}</Badge>],
            [WORDS.reason, ({ reason }) => reason, 'wrap'],
          ]}
        />
      </Fold>
    </Section>
  );
}

function Particulars({ channel }: { channel: Channel }): ReactNode {
  const { id, kind, best_proof, owner, paused, callback_path, version } = channel;
  const schedules = useRead(listSchedules, { query: { channel: id } }).data?.items;
  const links = schedules?.map((schedule) => (
    <Link key={schedule.id} className="link" href={pathTo('schedules', schedule.id)}>
      {schedule.id}
    </Link>
  ));
  return (
    <div className="card stack">
      <Facts
        of={[
          [WORDS.status, <ChannelState channel={channel} />],
          [t('Paused by', '暂停人'), paused && [paused.by, paused.reason].filter(Boolean).join(': ')],
          [t('Platform', '平台'), CHANNEL_KIND_NAMES[kind]],
          [t('Best proof', '最高证明'), <Proof grade={best_proof} />],
          [WORDS.owner, <Who id={owner} />],
          [t('Version', '版本'), version],
          [t('Callback', '回调地址'), callback_path && <PublicAddress path={callback_path} />],
          [t('Schedules', '定时计划'), !!links?.length && <span className="badges">{links}</span>],
        ]}
      />
      {schedules?.length === 0 && (
        <Link className="button primary" href={withQuery('/new-schedule', { channel: id })}>
          {t('Write a schedule for it', '为它写一个定时计划')}
        </Link>
      )}
    </div>
  );
}

function Actions({ channel }: { channel: Channel }): ReactNode {
  const { id, kind, paused } = channel;
  const params = { id };
  const [pause, test] = [t('Pause', '暂停'), t('Send a test', '发送测试')];
  async function check(): Promise<string> {
    const { ok, reason_code, reason } = await api.call(checkChannel, { params });
    if (!ok) throw new Error([adviceFor(reason_code), reason].join('\n').trim());
    return t('It passed.', '检查通过。');
  }
  return (
    <>
      <ActButton act={check}>{t('Check now', '立即检查')}</ActButton>
      <FormDialog
        title={test}
        submit={test}
        send={async () => <Tested outcome={await api.call(testChannel, { params, body: {} })} />}
      >
        <p>
          {kind === 'wechat_mp'
            ? t('This saves a draft, which no follower sees.', '这会保存一篇草稿，粉丝看不到。')
            : t('This posts a real message, which readers see.', '这会发出一条真实的消息，读者看得到。')}
        </p>
      </FormDialog>
      {paused ? (
        <ActButton act={() => api.call(resumeChannel, { params })}>{t('Resume', '恢复')}</ActButton>
      ) : (
        <FormDialog<{ reason?: string }>
          title={pause}
          submit={pause}
          send={(body) => api.call(pauseChannel, { params, body })}
        >
          <Field name="reason" label={WORDS.reason} />
        </FormDialog>
      )}
      <Modal title={WORDS.edit}>{(close) => <ChannelForm kind={kind} saved={channel} onSaved={close} />}</Modal>
      <DeleteButton
        what={id}
        effect={t('Schedules that use it will skip it, and raise an alert.', '用到它的定时计划会跳过该渠道并告警。')}
        send={() => api.call(deleteChannel, { params }).then(() => navigate(CHANNELS[0]))}
      />
    </>
  );
}

function Tested({ outcome: { outcome, proof, url, reason_code, reason } }: { outcome: TestOutcome }): ReactNode {
  const verdicts = {
    proven: ['good', t('It went out', '已确认发出')],
    unproven: ['warn', t('It was sent, but nothing proves that it arrived', '已发送，但无法证明已送达')],
    failed: ['bad', t('It failed, and no reader has it', '发送失败，读者没有收到')],
  } as const;
  return (
    <Notice tone={verdicts[outcome][0]}>
      <strong>{verdicts[outcome][1]}</strong>
      {proof ? <p>{PROOFS[proof].means}</p> : <Cause code={reason_code} detail={reason} />}
      {url && <Outside href={url} />}
    </Notice>
  );
}
