import { causeInChinese, particularsInChinese, Refusal, refusalInChinese } from '@countersign/contracts';
import { language } from './language.ts';

export function localised(message: string): string {
  return language === 'zh' ? particularsInChinese(message) : message;
}

/** The services write English. In Chinese, the gist comes first, and their words follow with the particulars. */
export function explainRefusal({ code, message }: { code: string; message: string }, cause?: string): string {
  const gist = language === 'zh' ? [refusalInChinese(code), causeInChinese(cause)] : [];
  return [...gist, localised(message)].filter(Boolean).join('\n');
}

export function explain(error: Error): string {
  if (!(error instanceof Refusal)) return error.message;
  return explainRefusal(error, error.members.reason_code as string | undefined);
}

/** The fields that a refusal names, as in `title: is required; late_s: …` or `config: url: …; secret: …`. */
export function faultyFields({ message }: Error): [name: string, fault: string][] {
  const nested = /^config: (\w+: .*)/s.exec(message)?.[1];
  return Array.from(
    (nested ?? message).matchAll(/(?:^|; )([a-z_.]+): (.+?)(?=; [\w.]+: |$)/gs),
    ([, name = '', fault = '']) => [nested ? `config.${name}` : name, localised(fault)],
  );
}
