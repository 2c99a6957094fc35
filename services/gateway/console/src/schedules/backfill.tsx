import { useState, type ReactNode } from 'react';
import { backfillSchedule, type BackfillItem } from '@countersign/contracts';
import { api } from '../data/api.ts';
import { DAY_MS } from '../text/format.ts';
import { t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { FormDialog } from '../ui/dialog.tsx';
import { Field } from '../ui/fields.tsx';
import { Form } from '../ui/form.tsx';
import { Badge, When } from '../ui/marks.tsx';
import { Notice } from '../ui/page.tsx';
import { Table } from '../ui/table.tsx';

const SHOWN = 200;
const BECAUSE: Record<BackfillItem['because'], string> = {
  never_fired: t('It never fired', '从未触发'),
  failed: t('It failed', '曾失败'),
  skipped: t('It was skipped', '曾被跳过'),
  succeeded: t('It went out', '已发出'),
  in_flight: t('It is in flight', '正在进行'),
  may_be_live: t('It may be live', '可能已发出'),
  planned_skip: t('It was skipped as planned', '按计划跳过'),
  opened: t('Its ticket exists', '工单已存在'),
};

interface Range {
  from: string;
  until: string;
}

export function Backfill({ id }: { id: string }): ReactNode {
  async function preview(range: Range): Promise<ReactNode> {
    const { items } = await api.call(backfillSchedule, { params: { id }, body: { ...range, dry_run: true } });
    return <Plan id={id} range={range} items={items} />;
  }
  const initial = { from: new Date(Date.now() - DAY_MS).toISOString(), until: new Date().toISOString() };
  return (
    <FormDialog
      title={t('Backfill', '补发')}
      wide
      initial={initial}
      submit={t('Show what would be sent', '预览将补发的内容')}
      send={preview}
    >
      <p>{t('Fires the past slots for which nothing went out.', '重新触发过去那些没有发出任何内容的时段。')}</p>
      <div className="pair">
        <Field name="from" kind="instant" label={t('From', '从')} required />
        <Field name="until" kind="instant" label={t('Until', '到')} required />
      </div>
    </FormDialog>
  );
}

function Plan({ id, range, items }: { id: string; range: Range; items: BackfillItem[] }): ReactNode {
  const [fired, setFired] = useState<number>();
  const count = items.filter(({ action }) => action === 'fire').length;
  if (fired !== undefined) return <Notice tone="good">{t(`Fired: ${fired}.`, `已触发 ${fired} 条。`)}</Notice>;
  if (items.length === 0)
    return <Notice tone="plain">{t('Nothing was due in that time.', '这段时间没有到期的时段。')}</Notice>;
  const fire = async (): Promise<void> =>
    setFired((await api.call(backfillSchedule, { params: { id }, body: range })).fired);
  return (
    <>
      <Table
        rows={items.slice(0, SHOWN)}
        keyOf={(_item, at) => at}
        columns={[
          [WORDS.time, ({ due_at }) => <When at={due_at} />],
          [WORDS.channel, ({ channel }) => channel, 'main'],
          [WORDS.reason, ({ because }) => BECAUSE[because]],
          [
            t('Plan', '处理'),
            ({ action }) =>
              action === 'fire' ? (
                <Badge tone="accent">{t('Send', '补发')}</Badge>
              ) : (
                <Badge>{t('Leave', '不处理')}</Badge>
              ),
          ],
        ]}
      />
      {count > 0 && <Form submit={t(`Send ${count}`, `补发 ${count} 条`)} send={fire} />}
    </>
  );
}
