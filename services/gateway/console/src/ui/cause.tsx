import type { ReactNode } from 'react';
import { adviceFor, causeOf } from '../text/causes.ts';

/** A cause's name and what to do, for a notice. Under Chinese advice, the service's English is the small print. */
export function Cause({ code, detail }: { code: string | null | undefined; detail: ReactNode }): ReactNode {
  const advice = adviceFor(code);
  return (
    <>
      {code && <strong>{causeOf(code)}</strong>}
      <p>{advice || detail}</p>
      {advice && <small lang="en">{detail}</small>}
    </>
  );
}
