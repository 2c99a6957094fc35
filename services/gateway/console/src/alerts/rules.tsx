import type { ReactNode } from 'react';
import {
  deleteSilence,
  getAlertRules,
  listSilences,
  putAlertRules,
  type AlertRules,
  type Silence,
} from '@countersign/contracts';
import { api, useList, useRead } from '../data/api.ts';
import { useMay } from '../data/session.ts';
import { formatDuration, formatRate } from '../text/format.ts';
import { t } from '../text/language.ts';
import { ALERT_KIND_NAMES, WORDS } from '../text/words.ts';
import { ActButton } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Field } from '../ui/fields.tsx';
import { When, Who } from '../ui/marks.tsx';
import { Loaded, Section } from '../ui/page.tsx';
import { List } from '../ui/table.tsx';

const RULES: Record<keyof AlertRules, string> = {
  rate_threshold: t('Lowest rate, from 0 to 1', '有效执行率下限（0 到 1）'),
  rate_for_s: t('Below it for, in seconds', '持续低于多久（秒）'),
  rate_window_s: t("The rate's window, in seconds", '统计窗口（秒）'),
  rate_min_runs: t('Fewest runs in the window', '窗口内最少记录数'),
  silent_after_s: t('A silent service, in seconds', '服务无响应多久（秒）'),
  outbox_age_s: t('A stuck message, in seconds', '消息积压多久（秒）'),
};

export function Rules(): ReactNode {
  const rules = useRead(getAlertRules, {});
  const edit = useMay('operator') && rules.data && (
    <FormDialog<AlertRules>
      title={t('Edit the rules', '修改规则')}
      initial={rules.data}
      reread={() => api.call(getAlertRules, {})}
      submit={WORDS.save}
      send={(body) => api.call(putAlertRules, { body })}
    >
      <div className="pair">
        {Object.entries(RULES).map(([name, label]) => (
          <Field key={name} name={name} kind="number" label={label} />
        ))}
      </div>
    </FormDialog>
  );
  return (
    <Section title={t('Rules', '规则')} aside={edit}>
      <Loaded from={rules}>
        {({ rate_threshold, rate_for_s, silent_after_s, outbox_age_s }) => {
          const line = formatRate(rate_threshold);
          const [low, silent, stuck] = [rate_for_s, silent_after_s, outbox_age_s].map(formatDuration);
          return (
            <ul className="bullets muted">
              <li>
                {t('A run fails, is skipped unplanned, is overdue or is missed.', '发布失败、意外跳过、逾期或漏发。')}
              </li>
              <li>{t(`The effective rate stays below ${line} for ${low}.`, `有效执行率低于 ${line} 持续 ${low}。`)}</li>
              <li>
                {t(
                  `A service is silent for ${silent}, or a message is stuck for ${stuck}.`,
                  `服务无响应达 ${silent}，或消息积压达 ${stuck}。`,
                )}
              </li>
            </ul>
          );
        }}
      </Loaded>
    </Section>
  );
}

function scopeOf({ alert_id, kind, channel, schedule }: Silence): string {
  const parts = [
    alert_id && t(`Alert ${alert_id}`, `告警 ${alert_id}`),
    kind && ALERT_KIND_NAMES[kind],
    channel,
    schedule,
  ];
  return parts.filter(Boolean).join(' · ') || t('All alerts', '全部告警');
}

export function Silences(): ReactNode {
  const mayEnd = useMay('operator');
  return (
    <Section title={t('Silences', '静默')}>
      <List
        from={useList(listSilences, { query: {} })}
        keyOf={({ id }) => id}
        empty={<p className="muted">{t('Nothing is silenced.', '没有被静默的告警。')}</p>}
        columns={[
          [t('Covers', '范围'), scopeOf, 'main'],
          [WORDS.reason, ({ reason }) => reason, 'wrap'],
          [t('By', '操作人'), ({ created_by }) => <Who id={created_by} />],
          [t('Until', '截止'), ({ until }) => <When at={until} />],
          [
            WORDS.actions,
            ({ id }) =>
              mayEnd && (
                <ActButton tone="quiet" act={() => api.call(deleteSilence, { params: { id: String(id) } })}>
                  {t('End it', '结束')}
                </ActButton>
              ),
            'buttons',
          ],
        ]}
      />
    </Section>
  );
}
