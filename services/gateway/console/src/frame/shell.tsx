import { LogOut, Menu } from 'lucide-react';
import { Fragment, useEffect, useRef, useState, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { getInbox, listAlerts, type Page } from '@countersign/contracts';
import { useRead } from '../data/api.ts';
import { useLive } from '../data/live.ts';
import { changeSession, useSession } from '../data/session.ts';
import { PausedBanner } from '../runs/pause.tsx';
import { t } from '../text/language.ts';
import { ActButton, Button } from '../ui/button.tsx';
import { Badge, Who } from '../ui/marks.tsx';
import { useKeys } from './keys.ts';
import { Palette } from './palette.tsx';
import { Preferences } from './preferences.tsx';
import seal from './seal.svg';
import { sectionsFor } from './sections.ts';

const COUNTED = 20;

export function Shell({ children }: { children: ReactNode }): ReactNode {
  const { caller } = useSession();
  const [here] = useLocation();
  const [isMenuOpen, setMenuOpen] = useState(false);
  const main = useRef<HTMLElement>(null);
  const isLive = useLive();
  useKeys();
  useEffect(() => {
    setMenuOpen(false);
    main.current?.focus({ preventScroll: true });
  }, [here]);
  const signOut = t('Sign out', '退出登录');

  return (
    <div className="shell">
      <aside className="sidebar" data-open={isMenuOpen} aria-label="Countersign">
        <div className="brand">
          <img src={seal} alt="" width={20} height={20} />
          <strong>Countersign</strong>
          {!isLive && <Badge tone="warn">{t('Offline', '已断开')}</Badge>}
          <Button
            tone="quiet"
            className="icon menu"
            aria-label={t('Menu', '菜单')}
            aria-expanded={isMenuOpen}
            onClick={() => setMenuOpen(!isMenuOpen)}
          >
            <Menu />
          </Button>
        </div>
        <Palette />
        <Navigation here={here} />
        <footer>
          <Who id={caller.id} />
          <Preferences />
          <ActButton tone="quiet" className="icon" aria-label={signOut} title={signOut} act={() => changeSession()}>
            <LogOut />
          </ActButton>
        </footer>
      </aside>
      <main key={here} ref={main} tabIndex={-1}>
        <PausedBanner />
        {children}
      </main>
    </div>
  );
}

function Navigation({ here }: { here: string }): ReactNode {
  const sections = sectionsFor(useSession().caller);
  const top = `/${here.split('/')[1]}`;
  const counts: Record<string, Page<unknown> | undefined> = {
    '/': useRead(getInbox, { query: { limit: COUNTED } }).data,
    '/alerts': useRead(listAlerts, { query: { state: 'firing', limit: COUNTED } }).data,
  };
  return (
    <nav aria-label={t('Sections', '导航')}>
      {sections.map(({ path, name, icon: Icon, group, also }, at) => {
        const { items = [], next_cursor } = counts[path] ?? {};
        return (
          <Fragment key={path}>
            {group && group !== sections[at - 1]?.group && <small>{group}</small>}
            <Link href={path} aria-current={path === top || also?.includes(top) ? 'page' : undefined}>
              <Icon /> {name}
              {items.length > 0 && (
                <Badge tone={path === '/' ? 'accent' : 'bad'}>
                  {items.length}
                  {next_cursor && '+'}
                </Badge>
              )}
            </Link>
          </Fragment>
        );
      })}
    </nav>
  );
}
