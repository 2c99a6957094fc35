import type { ReactNode } from 'react';
import { navigate, useLocationProperty } from 'wouter/use-browser-location';
import type { SignInRequest } from '@countersign/contracts';
import { changeSession } from '../data/session.ts';
import { t } from '../text/language.ts';
import { Field } from '../ui/fields.tsx';
import { Form } from '../ui/form.tsx';
import { Preferences } from './preferences.tsx';
import seal from './seal.svg';

export const SIGN_IN_PATH = '/sign-in';

async function signIn(credential: SignInRequest): Promise<void> {
  await changeSession(credential);
  if (location.pathname === SIGN_IN_PATH) navigate('/', { replace: true });
}

/** A link is used only on a click, so that a mail scanner that opens it does not use it up. */
export function SignIn(): ReactNode {
  const code = useLocationProperty(() => (location.pathname === SIGN_IN_PATH ? location.hash.slice(1) : ''));
  const submit = t('Sign in', '登录');
  return (
    <main className="sign-in">
      <img src={seal} alt="" width={44} height={44} />
      <h1>Countersign</h1>
      <p className="muted">
        {t('Nothing is done until someone else says so, with evidence.', '他人凭证据确认，才算完成。')}
      </p>
      {code ? (
        <Form key={code} submit={submit} send={() => signIn({ code })} />
      ) : (
        <>
          <Form<{ token: string }> submit={submit} send={signIn}>
            <Field name="token" kind="secret" label={t('Your token', '你的令牌')} required />
          </Form>
          <p className="muted">
            {t('Or open a sign-in link. An admin can invite you, or run', '也可以打开登录链接。请管理员邀请你，或运行')}{' '}
            <code>countersign console link</code>
          </p>
        </>
      )}
      <div className="actions">
        <Preferences />
      </div>
    </main>
  );
}
