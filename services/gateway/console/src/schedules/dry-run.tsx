import { useMutation } from '@tanstack/react-query';
import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { dryRun, type ChannelKind, type DryRun as Result } from '@countersign/contracts';
import { PostPreview, Sources } from '../content/post.tsx';
import { api } from '../data/api.ts';
import { formatTime } from '../text/format.ts';
import { t } from '../text/language.ts';
import { CHANNEL_KIND_NAMES } from '../text/words.ts';
import { Button } from '../ui/button.tsx';
import { Cause } from '../ui/cause.tsx';
import { useValues } from '../ui/form.tsx';
import { Badge, Json } from '../ui/marks.tsx';
import { Empty, Failure, Fold, Notice, Section } from '../ui/page.tsx';
import { settingsOf, type Draft } from './draft.ts';

const OUTCOMES = {
  would_send: ['good', t('Would be sent', '将会发送')],
  would_skip: ['warn', t('Would be skipped', '将被跳过')],
  would_fail: ['bad', t('Would fail', '将会失败')],
} as const;
const ARTICLE_KINDS = ['wechat_mp', 'webhook', 'mcp'];

/** Tries what the editor holds, saved or not. */
export function DryRun(): ReactNode {
  const draft = useValues<Draft>() as Draft;
  const settings = settingsOf(draft);
  const { mutate, data, error, isPending, variables } = useMutation({
    mutationFn: (tried: typeof settings) =>
      api.call(dryRun, { params: { id: draft.id ?? 'draft' }, body: { settings: tried } }),
  });
  if (draft.makes === 'ticket') return null;
  const start = (
    <Button busy={isPending} onClick={({ currentTarget: { form } }) => form?.reportValidity() && mutate(settings)}>
      <FlaskConical /> {t('Dry run', '试运行')}
    </Button>
  );
  const isStale = JSON.stringify(variables) !== JSON.stringify(settings);
  return (
    <Section title={t('Preview', '预览')} aside={start}>
      <Failure error={error} />
      {data ? (
        <>
          <small>
            {t(
              `As of ${formatTime(data.due_at)}. Nothing was sent.`,
              `按 ${formatTime(data.due_at)} 生成，没有发送任何内容。`,
            )}{' '}
            {isStale && <Badge tone="warn">{t('Edited since', '此后有改动')}</Badge>}
          </small>
          {data.items.map((item) => (
            <OnChannel key={item.channel} item={item} passages={data.passages} />
          ))}
        </>
      ) : (
        <Empty
          icon={FlaskConical}
          title={isPending ? t('Writing…', '正在生成…') : t('See it before anyone else does', '先看看效果')}
        >
          <p>
            {t(
              'A dry run writes the post and shows what each platform would get. It sends nothing.',
              '试运行会生成内容，并展示每个平台将收到什么，但不会发送。',
            )}
          </p>
        </Empty>
      )}
    </Section>
  );
}

function OnChannel({ item, passages }: { item: Result['items'][number]; passages: Result['passages'] }): ReactNode {
  const { channel, kind, outcome, reason_code, reason, post, messages, writing } = item;
  const [tone, verdict] = OUTCOMES[outcome];
  return (
    <div className="card stack">
      <div className="badges">
        <strong>{channel}</strong> <span className="muted">{CHANNEL_KIND_NAMES[kind as ChannelKind]}</span>{' '}
        <Badge tone={tone}>{verdict}</Badge>
      </div>
      {reason_code && (
        <Notice tone={tone}>
          <Cause code={reason_code} detail={reason} />
        </Notice>
      )}
      {post && <PostPreview post={post} asChat={!ARTICLE_KINDS.includes(kind ?? '')} />}
      {messages.length > 0 && (
        <Fold
          title={t(
            `Messages as the platform gets them (${messages.length})`,
            `平台实际收到的消息（${messages.length} 条）`,
          )}
        >
          {messages.map((message, at) => (
            <Json key={at} of={message} />
          ))}
        </Fold>
      )}
      <Sources writing={writing} passages={passages} />
    </div>
  );
}
