import type { Post } from '@countersign/channels';
import {
  ALERT_PHRASES,
  causeInChinese,
  RUN_CODE_PREFIX,
  type AlertRouteSettings,
  type Phrase,
  type Stats,
} from '@countersign/contracts';
import type { Owed } from './owed.ts';
import type { AlertRow } from './tables.ts';

type Language = AlertRouteSettings['language'];

/** Past this many, a message counts the rest by kind, so that a storm is still one short message. */
const LISTED_MAX = 6;
const SUMMARY_CHARS_MAX = 500;

const WORDS = {
  fired: { en: 'Firing', zh: '告警' },
  reminder: { en: 'Still firing', zh: '仍在告警' },
  resolved: { en: 'Resolved', zh: '已恢复' },
  was: { en: 'It was: ', zh: '此前:' },
  more: { en: 'Also', zh: '另有' },
  ticket: { en: 'See', zh: '详情' },
  trace: { en: 'Trace', zh: '链路' },
  test: { en: 'Test of an alert route', zh: '告警通道测试' },
  testText: { en: 'Alerts will arrive here by the route', zh: '告警将发送到这里,路由' },
  digest: { en: 'The last 24 hours', zh: '过去 24 小时' },
  rate: { en: 'Effective rate', zh: '有效执行率' },
  firing: { en: 'Alerts firing', zh: '未恢复告警' },
  due: { en: 'due', zh: '应发' },
  success: { en: 'confirmed', zh: '已确认' },
  failed: { en: 'failed', zh: '失败' },
  skipped: { en: 'skipped', zh: '跳过' },
  in_flight: { en: 'in flight', zh: '进行中' },
  missed: { en: 'missed', zh: '漏发' },
} satisfies Record<string, Phrase>;

const ORDER = ['fired', 'reminder', 'resolved'];

/** An alert that could not be stored has no number. */
type Told = Pick<Owed, 'about'> & { readonly alert: Pick<AlertRow, 'kind' | 'summary' | 'count'> & Partial<AlertRow> };

/** Everything that a route is owed, as one message with the news first. */
export function alertPost(owed: readonly Told[], language: Language): Post {
  const sorted = owed.toSorted(
    (a, b) => ORDER.indexOf(a.about) - ORDER.indexOf(b.about) || (a.alert.id ?? 0) - (b.alert.id ?? 0),
  );
  const label = ({ about, alert }: Told): string => `${WORDS[about][language]}: ${ALERT_PHRASES[alert.kind][language]}`;
  const heading = ({ about, alert }: Told): string =>
    `${label({ about, alert })}${alert.id ? ` #${alert.id}` : ''}${alert.count > 1 ? ` ×${alert.count}` : ''}`;
  const isAlone = sorted.length === 1;
  const blocks = sorted.slice(0, LISTED_MAX).map((item) => {
    const { kind, reason_code, summary, task_code, trace_id } = item.alert;
    const isOver = item.about === 'resolved';
    const lines = [
      !isAlone && `**${heading(item)}**`,
      !isOver && language === 'zh' && (causeInChinese(reason_code) ?? ALERT_PHRASES[kind].zhAdvice),
      (isOver ? WORDS.was[language] : '') + plain(shorten(summary)),
      !isOver && task_code && `${WORDS.ticket[language]}: ${pointerTo(task_code)}`,
      !isOver && trace_id && `${WORDS.trace[language]}: ${trace_id}`,
    ];
    return lines.filter(Boolean).join('  \n');
  });
  const rest = new Map<string, number>();
  for (const item of sorted.slice(LISTED_MAX)) rest.set(label(item), (rest.get(label(item)) ?? 0) + 1);
  if (rest.size > 0) {
    blocks.push(`${WORDS.more[language]}:`, [...rest].map(([what, count]) => `- ${what} ×${count}`).join('\n'));
  }
  const [first] = sorted
    .slice(0, 1)
    .map((item) => (isAlone ? heading(item) : `${label(item)} (+${sorted.length - 1})`));
  return { title: `Countersign · ${first}`, text: blocks.join('\n\n') };
}

export function testPost(route: string, language: Language): Post {
  return { title: `Countersign · ${WORDS.test[language]}`, text: `${WORDS.testText[language]} "${plain(route)}".` };
}

export interface Digest {
  readonly total: Stats;
  readonly channels: readonly (Stats & { key: string })[];
  readonly firing: number;
}

export function digestPost({ total, channels, firing }: Digest, language: Language): Post {
  const figures = (stats: Stats): string =>
    (['due', 'success', 'failed', 'skipped', 'in_flight', 'missed'] as const)
      .filter((field) => stats[field] > 0 || field === 'due')
      .map((field) => `${WORDS[field][language]} ${stats[field]}`)
      .join(', ');
  const worstFirst = channels.toSorted((a, b) => (a.due_rate ?? 1) - (b.due_rate ?? 1)).slice(0, 20);
  const blocks = [
    `**${WORDS.rate[language]}: ${percent(total.effective_rate)}** (${figures(total)})`,
    worstFirst.map((stats) => `- ${plain(stats.key)}: ${percent(stats.effective_rate)} (${figures(stats)})`).join('\n'),
    `${WORDS.firing[language]}: ${firing}`,
  ];
  return { title: `Countersign · ${WORDS.digest[language]}`, text: blocks.filter(Boolean).join('\n\n') };
}

/** Rounded down, so that a rate below a threshold never reads as the threshold. */
export function percent(rate: number | null): string {
  return rate === null ? '–' : `${Math.floor(rate * 1000 + 1e-9) / 10}%`;
}

function pointerTo(code: string): string {
  return `\`countersign ${code.startsWith(RUN_CODE_PREFIX) ? 'run explain' : 'task view'} ${code}\``;
}

/** Advice comes last in a summary, so the middle gives way. */
function shorten(text: string): string {
  if (text.length <= SUMMARY_CHARS_MAX) return text;
  return `${text.slice(0, SUMMARY_CHARS_MAX / 2)} … ${text.slice(-SUMMARY_CHARS_MAX / 2)}`.toWellFormed();
}

/** A summary may quote a platform, so it must stay text in Markdown. An underscore within a word already does. */
function plain(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*[\]<>~|&#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&');
}
