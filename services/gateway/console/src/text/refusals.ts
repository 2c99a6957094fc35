import { causeInChinese, Refusal, refusalInChinese } from '@countersign/contracts';
import { language } from './language.ts';

/** The commonest slips in a field or a cell, as the services word them. Any other stays in English. */
const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/is required|must not be blank|it is empty[^;]*/g, '不能为空'],
  [/must be 1 to 64 letters[^;]*/g, '只能用文字、数字和 _ . @ -，不能有空格，最多 64 个字'],
  [/must be one of: /g, '只能是以下之一：'],
  [/Invalid URL/g, '须是以 http:// 或 https:// 开头的完整地址'],
  [/Invalid input: expected int, received number/g, '须是整数'],
  [/Too big: expected string to have <=(\d+) characters/g, '最多 $1 个字'],
  [/Too big: expected number to be <=(\d+)/g, '不能大于 $1'],
  [/Too small: expected number to be >=(\d+)/g, '不能小于 $1'],
  [/Too small: expected array to have >=1 items/g, '请至少选择一项'],
  [/(".*") is not a (?:date|time)[^.]*\. Write it like (.*)\./g, '$1 不是有效的时间，请写成 $2 这样'],
  [/row (\d+) has (".*") too\. Give each its own\./g, '$2 与第 $1 行重复'],
  [/\S+Z has passed\. Give a time to come\./g, '这个时间已经过去'],
  [/The channel (".*?") does not exist\. Save it first\./g, '没有标识为 $1 的渠道'],
  [/\.? Nothing was saved\.$/g, ''],
];

export function localised(message: string): string {
  return language === 'zh' ? SLIPS.reduce((text, [slip, zh]) => text.replace(slip, zh), message) : message;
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
  return Array.from((nested ?? message).matchAll(/(?:^|; )([a-z_.]+): ([^;]+)/g), ([, name = '', fault = '']) => [
    nested ? `config.${name}` : name,
    localised(fault),
  ]);
}
