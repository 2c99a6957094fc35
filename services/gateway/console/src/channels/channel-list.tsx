import { Plus, Radio } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import { CHANNEL_KINDS, listChannels, type Channel, type ChannelKind } from '@countersign/contracts';
import { pathTo, useFilters } from '../data/address.ts';
import { useList } from '../data/api.ts';
import { causeOf } from '../text/causes.ts';
import { t } from '../text/language.ts';
import { CHANNEL_KIND_NAMES, WORDS } from '../text/words.ts';
import { Badge, Proof, When, Who } from '../ui/marks.tsx';
import { Empty, Page, type Place } from '../ui/page.tsx';
import { List } from '../ui/table.tsx';
import { ChannelForm } from './channel-form.tsx';

export const CHANNELS: Place = ['/channels', t('Channels', '渠道')];
const NEW = t('New channel', '新建渠道');

const KIND_NOTES: Record<ChannelKind, string> = {
  wechat_mp: t('Articles, published or mass-sent', '发布或群发图文'),
  wecom_robot: t("A group's webhook", '用群里的 Webhook'),
  wecom_app: t('To people, departments or tags', '发给成员、部门或标签'),
  feishu_robot: t("A group's webhook", '用群里的 Webhook'),
  feishu_app: t('To a chat, and read back', '发到群里，并回读确认'),
  dingtalk_robot: t("A group's webhook", '用群里的 Webhook'),
  slack: t('A bot token or a webhook', '用 Bot Token 或 Webhook'),
  webhook: t('Your own site or service', '你自己的网站或服务'),
  mcp: t('Any platform with an MCP tool', '任何提供 MCP 工具的平台'),
};

export function ChannelState({ channel: { enabled, paused, health } }: { channel: Channel }): ReactNode {
  if (!enabled) return <Badge>{t('Disabled', '已停用')}</Badge>;
  return (
    <span className="badges">
      {paused && <Badge tone="warn">{t('Paused', '已暂停')}</Badge>}
      {health?.ok === false && <Badge tone="bad">{causeOf(health.reason_code ?? '')}</Badge>}
      {health?.ok && !paused && <Badge tone="good">{t('Healthy', '正常')}</Badge>}
    </span>
  );
}

export function ChannelList(): ReactNode {
  const add = (
    <Link href="/new-channel" className="button primary" data-key="c">
      <Plus /> {NEW}
    </Link>
  );
  return (
    <Page title={CHANNELS[1]} actions={add}>
      <List
        from={useList(listChannels, { query: { limit: 200 } })}
        keyOf={({ id }) => id}
        href={({ id }) => pathTo('channels', id)}
        empty={
          <Empty icon={Radio} title={t('No channels yet', '还没有渠道')}>
            <p>
              {t(
                'A channel is a place where posts go: an account, a group or a site.',
                '渠道就是内容要发去的地方：公众号、群或网站。',
              )}
            </p>
            {add}
          </Empty>
        }
        columns={[
          [WORDS.channel, ({ id }) => id, 'main'],
          [t('Platform', '平台'), ({ kind }) => CHANNEL_KIND_NAMES[kind]],
          [t('Health', '健康状况'), (channel) => <ChannelState channel={channel} />],
          [t('Best proof', '最高证明'), ({ best_proof }) => <Proof grade={best_proof} />],
          [WORDS.owner, ({ owner }) => <Who id={owner} />, 'minor'],
          [t('Checked', '最近检查'), ({ health }) => <When at={health?.checked_at ?? null} ago />, 'minor'],
        ]}
      />
    </Page>
  );
}

export function NewChannel(): ReactNode {
  const [filters] = useFilters();
  const kind = CHANNEL_KINDS.find((one) => one === filters.kind);
  return (
    <Page title={NEW} parent={CHANNELS}>
      <div className="narrow stack">
        <h2 className="heading">{kind ? CHANNEL_KIND_NAMES[kind] : t('Where should posts go?', '内容要发到哪里？')}</h2>
        {kind ? (
          <ChannelForm key={kind} kind={kind} onSaved={(id) => navigate(pathTo('channels', id))} />
        ) : (
          <div className="platforms">
            {Object.entries(KIND_NOTES).map(([one, note]) => (
              <Link key={one} href={`/new-channel?kind=${one}`} className="card" data-row>
                <strong>{CHANNEL_KIND_NAMES[one as ChannelKind]}</strong>
                <small>{note}</small>
              </Link>
            ))}
          </div>
        )}
      </div>
    </Page>
  );
}
