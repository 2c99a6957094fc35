import { describeCause } from '@countersign/contracts';
import { language } from './language.ts';

/** A `reason_code` in words. Channels may bring codes of their own, which show as they are. */
export function causeOf(code: string): string {
  return describeCause(code)?.[language] ?? code;
}

/** Empty in English, where the service's own text says what to do. */
export function adviceFor(code: string | null | undefined): string {
  return (language === 'zh' && describeCause(code)?.zhAdvice) || '';
}
