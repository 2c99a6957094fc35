import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useFormContext } from 'react-hook-form';
import type { z } from 'zod';
import { name, previewSchedule, timing } from '@countersign/contracts';
import { api } from '../data/api.ts';
import { formatInZone } from '../text/format.ts';
import { t } from '../text/language.ts';
import { explain } from '../text/refusals.ts';
import { WORDS } from '../text/words.ts';
import { Field, Select } from '../ui/fields.tsx';
import { useSettled } from '../ui/filters.tsx';
import { useValues } from '../ui/form.tsx';
import { Badges } from '../ui/marks.tsx';
import { Fold, Notice, Section } from '../ui/page.tsx';
import { settingsOf, type Draft } from './draft.ts';
import { WeeklyFields } from './weekly-fields.tsx';

const ZONES = Intl.supportedValuesOf('timeZone');
const CRONS = ['0 9 * * *', '0 9 * * 1-5', '0 17 * * 5', '0 9 1 * *', '0 * * * *'];
const CALENDARS = {
  cn_workdays: t('Workdays in China, with 调休', '法定工作日（含调休）'),
  cn_days_off: t('Days off in China', '法定休息日'),
};

export function TimingFields(): ReactNode {
  const isOnce = useFormContext<Draft>().watch('repeats') === 'at';
  return (
    <Section title={t('When', '何时发')}>
      <div className="pair">
        <Select
          name="repeats"
          label={t('Repeats', '频率')}
          options={{ cron: t('Again and again', '重复'), at: t('Only once', '仅一次') }}
        />
        {isOnce ? (
          <Field key="at" name="at" kind="instant" label={t('At, by your clock', '时间（你的本地时间）')} required />
        ) : (
          <Field
            key="cron"
            name="cron"
            label="Cron"
            mono
            suggestions={CRONS}
            hint={t('Minute, hour, day, month, weekday.', '依次是：分 时 日 月 周')}
            required
          />
        )}
        <Field name="timezone" label={WORDS.timezone} suggestions={ZONES} required />
      </div>
      {!isOnce && <WeeklyFields />}
      <NextTimes />
      {!isOnce && (
        <Fold title={t('Holidays and limits', '节假日与起止时间')}>
          <div className="pair">
            <Select name="calendar" label={t('Only on', '仅限')} options={CALENDARS} blank={t('Any day', '不限')} />
            <Select
              name="dialect"
              label={t("The cron's dialect", 'Cron 语法')}
              options={{ unix: 'Unix', quartz: 'Quartz' }}
              blank={t('By its fields', '按字段判断')}
            />
          </div>
          <Field
            name="exclude_dates"
            kind="list"
            label={t('Except on', '排除的日期')}
            placeholder="2027-10-01"
            hint={WORDS.listHint}
          />
          <div className="pair">
            <Field name="starts_at" kind="instant" label={t('Starts, by your clock', '开始（你的本地时间）')} />
            <Field name="ends_at" kind="instant" label={t('Ends, by your clock', '结束（你的本地时间）')} />
          </div>
        </Fold>
      )}
    </Section>
  );
}

function NextTimes(): ReactNode {
  const draft = useValues<Draft>() as Draft;
  const when = Object.entries(settingsOf(draft)).filter(([field]) => field in timing.shape);
  const typed = { ...Object.fromEntries(when), id: draft.spread_s ? name.safeParse(draft.id).data : undefined };
  const body = JSON.parse(useSettled(JSON.stringify(typed))) as z.input<typeof timing>;
  const enabled = !!body.timezone && !!(body.cron ?? body.at);
  const { data, error } = useQuery({
    queryKey: [previewSchedule.name, body],
    // With its zone, since the last answer stays in view while another zone is typed.
    queryFn: async () => ({
      ...(await api.call(previewSchedule, { body: { ...body, count: 4 } })),
      timezone: body.timezone,
    }),
    enabled,
    placeholderData: keepPreviousData,
  });
  if (!enabled) return null;
  if (error) return <Notice tone="warn">{explain(error)}</Notice>;
  return (
    data && (
      <Notice tone="plain">
        <strong>{t(data.description, data.description_zh)}</strong>
        <Badges of={data.next.map((at) => formatInZone(at, data.timezone))} />
      </Notice>
    )
  );
}
