import type { ReactNode } from 'react';
import { adviceFor, causeOf } from '../text/causes.ts';
import { localised } from '../text/refusals.ts';

/** A cause's name and what to do, for a notice. Under Chinese advice, the service's particulars are the small print. */
export function Cause({
  code,
  detail,
}: {
  code: string | null | undefined;
  detail: string | null | undefined;
}): ReactNode {
  const advice = adviceFor(code);
  const particulars = localised(detail ?? '');
  return (
    <>
      {code && <strong>{causeOf(code)}</strong>}
      <p>{advice || particulars}</p>
      {advice && <small>{particulars}</small>}
    </>
  );
}
