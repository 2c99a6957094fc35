import { useState, type ReactNode } from 'react';
import type { z } from 'zod';
import { retryRuns, type RunFilter } from '@countersign/contracts';
import { api } from '../data/api.ts';
import { useChannelIds, useScheduleIds } from '../data/choices.ts';
import { DAY_MS } from '../text/format.ts';
import { t } from '../text/language.ts';
import { explainRefusal } from '../text/refusals.ts';
import { RUN_STATUSES, WORDS } from '../text/words.ts';
import { FormDialog } from '../ui/dialog.tsx';
import { Check, Field, Select } from '../ui/fields.tsx';
import { Form } from '../ui/form.tsx';
import { Notice } from '../ui/page.tsx';
import { Table } from '../ui/table.tsx';

type Wanted = z.input<typeof retryRuns.input>['body'];
type Outcome = z.output<typeof retryRuns.output>['items'][number];

const SHOWN = 100;

async function retryAll(wanted: Wanted): Promise<Outcome[]> {
  const all: Outcome[] = [];
  for (let cursor: string | undefined | null; cursor !== null;) {
    const page: z.output<typeof retryRuns.output> = await api.call(retryRuns, { body: { ...wanted, cursor } });
    all.push(...page.items);
    cursor = page.next_cursor;
  }
  return all;
}

export function BulkRetry({ filter }: { filter: RunFilter & { until?: string } }): ReactNode {
  const initial: Wanted = {
    ...filter,
    since: filter.since ?? new Date(Date.now() - DAY_MS).toISOString(),
    status: 'FAILED',
  };
  const any = t('Any', '不限');
  async function preview(typed: Wanted): Promise<ReactNode> {
    // So that a run which falls due after the preview is not sent unseen.
    const wanted = {
      ...typed,
      until: new Date(Math.min(Date.now(), Date.parse(typed.until ?? '') || Infinity)).toISOString(),
    };
    return <Plan wanted={wanted} planned={await retryAll({ ...wanted, dry_run: true })} />;
  }
  return (
    <FormDialog
      title={t('Retry many', '批量重发')}
      wide
      initial={initial}
      submit={t('Show what would be sent', '预览将重发的记录')}
      send={preview}
    >
      <div className="pair">
        <Field name="since" kind="instant" label={t('Due since', '计划时间起')} required />
        <Field name="until" kind="instant" label={t('Due before', '计划时间止')} />
        <Select
          name="status"
          label={WORDS.status}
          options={{ FAILED: RUN_STATUSES.FAILED, SKIPPED: RUN_STATUSES.SKIPPED }}
        />
        <Select name="schedule" label={WORDS.schedule} options={useScheduleIds()} blank={any} />
        <Select name="channel" label={WORDS.channel} options={useChannelIds()} blank={any} />
      </div>
      <Check
        name="include_may_be_live"
        label={t('Also runs that may be live', '包括可能已发出的记录')}
        hint={t('Readers may then get a post twice.', '读者可能会收到两次。')}
      />
    </FormDialog>
  );
}

function Plan({ wanted, planned }: { wanted: Wanted; planned: Outcome[] }): ReactNode {
  const [done, setDone] = useState<Outcome[]>();
  const rows = done ?? planned;
  const count = rows.filter(({ outcome }) => outcome !== 'left').length;
  const left = rows.length - count;
  const going = done ? t('Queued', '已排队') : t('Would be sent', '将重发');
  return (
    <>
      <Notice tone={done ? 'good' : 'plain'}>
        {t(`${going}: ${count}. Left alone: ${left}.`, `${going} ${count} 条，不处理 ${left} 条。`)}
      </Notice>
      {!done && count > 0 && (
        <Form submit={t(`Send ${count} again`, `重发 ${count} 条`)} send={() => retryAll(wanted).then(setDone)} />
      )}
      {rows.length > 0 && (
        <Table
          rows={rows.slice(0, SHOWN)}
          keyOf={({ task_code }) => task_code}
          columns={[
            [t('Run', '记录'), ({ task_code }) => task_code, 'main'],
            [t('Outcome', '结果'), ({ error }) => (error ? explainRefusal(error) : going), 'wrap'],
          ]}
        />
      )}
    </>
  );
}
