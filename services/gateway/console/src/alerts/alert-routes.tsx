import { Send } from 'lucide-react';
import type { ReactNode } from 'react';
import type { z } from 'zod';
import { deleteAlertRoute, listAlertRoutes, putAlertRoute, testAlertRoute } from '@countersign/contracts';
import type { AlertRoute, alertRouteSettings } from '@countersign/contracts';
import { api, useList } from '../data/api.ts';
import { useChannelIds, useScheduleIds } from '../data/choices.ts';
import { useMay } from '../data/session.ts';
import { localZone } from '../text/format.ts';
import { language, t } from '../text/language.ts';
import { ALERT_KIND_NAMES, WORDS } from '../text/words.ts';
import { ActButton } from '../ui/button.tsx';
import { DeleteButton } from '../ui/dialog.tsx';
import { Choices, Field, Select } from '../ui/fields.tsx';
import { Badges, When } from '../ui/marks.tsx';
import { Empty, Fold, Page } from '../ui/page.tsx';
import { PutDialog } from '../ui/put-dialog.tsx';
import { List } from '../ui/table.tsx';
import { ALERT_TABS } from './alert-list.tsx';
import { Rules, Silences } from './rules.tsx';

export function AlertRoutes(): ReactNode {
  const routes = useList(listAlertRoutes, { query: { limit: 1000 } });
  const mayOperate = useMay('operator');
  return (
    <Page title={t('Alerts', '告警')} tabs={ALERT_TABS} actions={mayOperate && <RouteDialog taken={routes.data} />}>
      <div className="stack loose">
        <List
          from={routes}
          keyOf={({ id }) => id}
          empty={
            <Empty icon={Send} title={t('No routes yet', '还没有告警路由')}>
              <p>
                {t(
                  "A route sends alerts to a channel, such as your team's group.",
                  '路由会把告警发到一个渠道，比如团队的群。',
                )}
              </p>
            </Empty>
          }
          columns={[
            [t('Route', '路由'), ({ id }) => id, 'main'],
            [t('Goes to', '发往'), ({ channel, fallback }) => [channel, ...fallback].join(' → ')],
            [t('Alerts', '范围'), (route) => <Scope route={route} />, 'wrap'],
            [t('Last delivered', '最近送达'), ({ last_delivered_at }) => <When at={last_delivered_at} ago />],
            [WORDS.actions, (route) => mayOperate && <Actions route={route} />, 'buttons'],
          ]}
        />
        <Silences />
        <Rules />
      </div>
    </Page>
  );
}

function Scope({ route: { match, last_error } }: { route: AlertRoute }): ReactNode {
  const limits = [
    ...(match.kinds ?? []).map((kind) => ALERT_KIND_NAMES[kind]),
    ...(match.channels ?? []),
    ...(match.schedules ?? []),
  ];
  return (
    <>
      <Badges of={limits.length > 0 ? limits : [t('All alerts', '全部告警')]} />
      {last_error && <p className="ink-bad">{last_error}</p>}
    </>
  );
}

function Actions({ route }: { route: AlertRoute }): ReactNode {
  const params = { id: route.id };
  async function test(): Promise<string> {
    const failures = (await api.call(testAlertRoute, { params })).items.filter(({ delivered }) => !delivered);
    if (failures.length > 0) throw new Error(failures.map(({ channel, error }) => `${channel}: ${error}`).join('\n'));
    return t('The test was delivered.', '测试消息已送达。');
  }
  return (
    <div className="actions">
      <ActButton tone="quiet" act={test}>
        {t('Send a test', '发送测试')}
      </ActButton>
      <RouteDialog saved={route} />
      <DeleteButton
        what={route.id}
        effect={t('Its alerts are sent there no more.', '告警将不再发往那里。')}
        send={() => api.call(deleteAlertRoute, { params })}
      />
    </div>
  );
}

type Settings = z.input<typeof alertRouteSettings>;

function valuesOf(saved?: AlertRoute): Partial<Settings> {
  const { channel, fallback, match, remind_s, digest = { at: '', timezone: localZone } } = saved ?? {};
  return { channel, fallback, match, remind_s, digest, language: saved?.language ?? language };
}

async function reread(id: string): Promise<Partial<Settings>> {
  for await (const route of api.items(listAlertRoutes, { query: { limit: 1000 } }))
    if (route.id === id) return valuesOf(route);
  return {};
}

function RouteDialog({ saved, taken }: { saved?: AlertRoute; taken?: AlertRoute[] }): ReactNode {
  const channels = useChannelIds();
  return (
    <PutDialog<Settings>
      adding={t('New route', '新建路由')}
      primary
      id={saved?.id}
      taken={taken}
      initial={valuesOf(saved)}
      reread={reread}
      put={(id, body) =>
        api.call(putAlertRoute, {
          params: { id },
          body: { ...body, digest: body.digest?.at ? body.digest : undefined },
        })
      }
    >
      <div className="pair">
        <Select name="channel" label={WORDS.channel} options={channels} required />
        <Select name="language" label={t('Language', '语言')} options={{ zh: '中文', en: 'English' }} />
      </div>
      <Choices name="fallback" label={t('If that fails, try', '发送失败时改用')} options={channels} />
      <Fold title={t('Only some alerts', '只发送部分告警')}>
        <Choices name="match.kinds" label={t('Kinds', '类型')} options={ALERT_KIND_NAMES} />
        <Choices name="match.channels" label={t('About channels', '涉及的渠道')} options={channels} />
        <Choices name="match.schedules" label={t('About schedules', '涉及的计划')} options={useScheduleIds()} />
      </Fold>
      <Fold title={t('Reminders and a daily digest', '重复提醒与每日汇总')}>
        <Field
          name="remind_s"
          kind="number"
          label={t('Remind after, in seconds', '提醒间隔（秒）')}
          placeholder="14400"
        />
        <div className="pair">
          <Field name="digest.at" kind="clock" label={t('Digest at', '汇总发送时间')} />
          <Field name="digest.timezone" label={WORDS.timezone} />
        </div>
      </Fold>
    </PutDialog>
  );
}
