import { ChevronRight, CircleAlert, CircleCheck, Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import type { Reading } from '../data/api.ts';
import { t } from '../text/language.ts';
import { explain } from '../text/refusals.ts';
import { Button } from './button.tsx';

export type Place = readonly [path: string, name: string];

interface PageProps {
  title: string;
  parent?: Place;
  tabs?: readonly Place[];
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, parent, tabs, actions, children }: PageProps): ReactNode {
  const [here] = useLocation();
  useEffect(() => void (document.title = `${title} · Countersign`), [title]);
  return (
    <>
      <header className="page-head">
        <div className="crumbs">
          {parent && <Link href={parent[0]}>{parent[1]}</Link>}
          {parent && <ChevronRight />}
          <h1>{title}</h1>
        </div>
        {tabs && (
          <nav className="tabs" aria-label={title}>
            {tabs.map(([path, name]) => (
              <Link key={path} href={path} aria-current={path.split('?')[0] === here ? 'page' : undefined}>
                {name}
              </Link>
            ))}
          </nav>
        )}
        <div className="actions">{actions}</div>
      </header>
      <div className="page-body">{children}</div>
    </>
  );
}

export function Section({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="section">
      <header>
        <h2>{title}</h2>
        <div className="actions">{aside}</div>
      </header>
      {children}
    </section>
  );
}

export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <strong>{title}</strong>
      {children}
    </div>
  );
}

const NOTICE_ICONS = { good: CircleCheck, bad: CircleAlert, warn: TriangleAlert, plain: Info };

export function Notice({ tone, children }: { tone: keyof typeof NOTICE_ICONS; children: ReactNode }): ReactNode {
  const Icon = NOTICE_ICONS[tone];
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon />
      <div>{children}</div>
    </div>
  );
}

export function Failure({ error }: { error: Error | null }): ReactNode {
  return error && <Notice tone="bad">{explain(error)}</Notice>;
}

/** A failed refresh shows above the data that it leaves out of date. */
export function Loaded<Data>({
  from,
  children,
}: {
  from: Reading<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  const { data, error } = from;
  return (
    <>
      {error && (
        <Notice tone="bad">
          <p>{explain(error)}</p>
          <Button onClick={() => void from.refetch()}>{t('Try again', '重试')}</Button>
        </Notice>
      )}
      {data === undefined ? !error && <Loading /> : children(data)}
    </>
  );
}

export function Loading(): ReactNode {
  return <div className="loading" role="status" aria-busy aria-label={t('Loading', '加载中')} />;
}

/** Named values. A blank one is left out. */
export function Facts({ of }: { of: readonly (readonly [string, ReactNode])[] }): ReactNode {
  return (
    <dl className="facts">
      {of
        .filter(([, value]) => Boolean(value) || value === 0)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function Fold({ title, open, children }: { title: string; open?: boolean; children: ReactNode }): ReactNode {
  return (
    <details className="fold" open={open}>
      <summary>{title}</summary>
      <div className="stack">{children}</div>
    </details>
  );
}
