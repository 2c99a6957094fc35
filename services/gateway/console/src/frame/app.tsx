import { useQuery } from '@tanstack/react-query';
import { Compass } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { Link, Route, Switch, useLocation } from 'wouter';
import { SESSION_KEY } from '../data/api.ts';
import { askSession, SessionContext } from '../data/session.ts';
import { t } from '../text/language.ts';
import { Button } from '../ui/button.tsx';
import { Empty, Loaded, Notice, Page } from '../ui/page.tsx';
import { Toasts } from '../ui/toast.tsx';
import { ROUTES } from './routes.ts';
import { Shell } from './shell.tsx';
import { SIGN_IN_PATH, SignIn } from './sign-in.tsx';

export function App(): ReactNode {
  const session = useQuery({ queryKey: SESSION_KEY, queryFn: () => askSession('GET') });
  const [here] = useLocation();
  const { data } = session;
  if (!data) return <Loaded from={session}>{() => null}</Loaded>;
  if (!data.caller || here === SIGN_IN_PATH) return <SignIn />;
  return (
    <SessionContext value={{ ...data, caller: data.caller }}>
      <Shell key={data.caller.id}>
        <Contained>
          <Switch>
            {Object.entries(ROUTES).map(([path, page]) => (
              <Route key={path} path={path} component={page} />
            ))}
            <Route component={NotFound} />
          </Switch>
        </Contained>
      </Shell>
      <Toasts />
    </SessionContext>
  );
}

function NotFound(): ReactNode {
  return (
    <Page title={t('Not found', '页面不存在')}>
      <Empty icon={Compass} title={t('There is no page at this address.', '这个地址没有对应的页面。')}>
        <Link href="/" className="button">
          {t('Go home', '回到首页')}
        </Link>
      </Empty>
    </Page>
  );
}

/** A fault in one page leaves the frame working. React logs it. */
class Contained extends Component<{ children: ReactNode }, { fault?: Error }> {
  override state: { fault?: Error } = {};

  static getDerivedStateFromError(fault: Error): { fault: Error } {
    return { fault };
  }

  override render(): ReactNode {
    if (!this.state.fault) return this.props.children;
    return (
      <Page title={t('This page failed', '页面出错了')}>
        <Notice tone="bad">
          <p>{this.state.fault.message}</p>
          <Button onClick={() => location.reload()}>{t('Reload', '重新加载')}</Button>
        </Notice>
      </Page>
    );
  }
}
