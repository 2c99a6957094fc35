import { Search } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { Link } from 'wouter';
import { listTasks } from '@countersign/contracts';
import { ticketPath } from '../data/address.ts';
import { useRead } from '../data/api.ts';
import { useSession } from '../data/session.ts';
import { t } from '../text/language.ts';
import { Modal } from '../ui/dialog.tsx';
import { useSettled } from '../ui/filters.tsx';
import { Status } from '../ui/marks.tsx';
import { Failure } from '../ui/page.tsx';
import { stepFocus } from './keys.ts';
import { sectionsFor } from './sections.ts';

export function Palette(): ReactNode {
  const title = t('Search', '搜索');
  const label = (
    <>
      <Search /> {title} <kbd>{navigator.userAgent.includes('Mac') ? '⌘K' : 'Ctrl K'}</kbd>
    </>
  );
  return (
    <Modal title={title} label={label} button={{ className: 'palette-button', 'data-key': 'palette' }}>
      {(close) => <Finder close={close} />}
    </Modal>
  );
}

function Finder({ close }: { close: () => void }): ReactNode {
  const [typed, setTyped] = useState('');
  const q = useSettled(typed.trim());
  const found = useRead(listTasks, { query: { q, limit: 8 } }, { enabled: q !== '' });
  const wanted = typed.trim().toLowerCase();
  const sections = sectionsFor(useSession().caller).filter(({ name, path }) =>
    `${name} ${path}`.toLowerCase().includes(wanted),
  );
  const tickets = q === typed.trim() ? found.data?.items : undefined;
  const label = t('A page, or words of a ticket', '页面名称，或工单中的文字');

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    if (event.nativeEvent.isComposing) return;
    const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('input, a')];
    if (event.key === 'Enter' && event.target === stops[0]) stops[1]?.click();
    else if (event.key === 'ArrowDown' || event.key === 'ArrowUp') stepFocus(stops, event.key === 'ArrowUp' ? -1 : 1);
    else return;
    event.preventDefault();
  }

  return (
    <div className="palette" onKeyDown={onKeyDown}>
      <input aria-label={label} placeholder={label} maxLength={200} onChange={({ target }) => setTyped(target.value)} />
      {sections.map(({ path, name, icon: Icon, key }) => (
        <Link key={path} href={path} onClick={close}>
          <Icon /> {name} <kbd>G {key?.toUpperCase()}</kbd>
        </Link>
      ))}
      {tickets?.map(({ task_code, title, status }) => (
        <Link key={task_code} href={ticketPath(task_code, status)} onClick={close}>
          <Status of={status} bare /> <span className="clip">{title}</span> <code className="clip">{task_code}</code>
        </Link>
      ))}
      {sections.length === 0 && tickets?.length === 0 && (
        <p className="muted">{t('Nothing matches.', '没有匹配的结果。')}</p>
      )}
      <Failure error={found.error} />
    </div>
  );
}
