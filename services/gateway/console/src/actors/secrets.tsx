import type { ReactNode } from 'react';
import { createSignInLink } from '@countersign/contracts';
import { api } from '../data/api.ts';
import { formatTime } from '../text/format.ts';
import { t } from '../text/language.ts';
import { Copyable } from '../ui/marks.tsx';
import { Notice } from '../ui/page.tsx';

const INVITATION_S = 7 * 86_400;

export function ShownOnce({ token, nats_url }: { token?: string; nats_url?: string }): ReactNode {
  return (
    <>
      <Notice tone="warn">{t('Copy it now. It is not shown again.', '请现在复制，之后不会再显示。')}</Notice>
      {token && <Copyable text={token} />}
      {nats_url && <Copyable text={nats_url} />}
    </>
  );
}

export async function invite(actor: string): Promise<ReactNode> {
  const { url, expires_at } = await api.call(createSignInLink, { body: { actor, valid_s: INVITATION_S } });
  const until = formatTime(expires_at);
  const isLocal = ['127.0.0.1', 'localhost', '[::1]'].includes(new URL(url).hostname);
  return (
    <>
      <p>
        {t(
          `Send this link to ${actor} alone. It signs them in once, until ${until}.`,
          `请把这个链接单独发给 ${actor}。它只能登录一次，${until} 前有效。`,
        )}
      </p>
      <Copyable text={url} />
      {isLocal && (
        <Notice tone="warn">
          {t(
            'It opens only on this machine. For others, start Countersign with --host and --public-url.',
            '这个链接只能在本机打开。要让别人访问，请用 --host 和 --public-url 启动 Countersign。',
          )}
        </Notice>
      )}
    </>
  );
}
