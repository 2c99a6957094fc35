import { useState, type ReactNode } from 'react';
import { saveFile } from '../data/files.ts';
import { localZone } from '../text/format.ts';
import { t } from '../text/language.ts';
import { localised } from '../text/refusals.ts';
import { WORDS } from '../text/words.ts';
import { Button } from './button.tsx';
import { FormDialog } from './dialog.tsx';
import { Field, Files, Select } from './fields.tsx';
import { Form } from './form.tsx';
import { Badge } from './marks.tsx';
import { Fold, Notice } from './page.tsx';
import { Table } from './table.tsx';

interface Settings {
  timezone: string;
  date_order?: 'dmy' | 'mdy';
  sheet?: string;
}
export type ImportRequest = Settings & { file: File; dry_run: boolean };

export interface ImportResult {
  readonly summary: string;
  /** How many rows are, or would be, saved. */
  readonly changes: number;
  readonly remarks: readonly { row: number; level: 'error' | 'note'; message: string }[];
  readonly ignored: readonly string[];
}

interface ImportDialogProps {
  title: string;
  columns: string;
  /** A CSV file to start from. */
  example: string;
  run: (request: ImportRequest) => Promise<ImportResult>;
}

const DATE_ORDERS = { dmy: t('Day first', '日在前'), mdy: t('Month first', '月在前') };

/** A file is always tried first, and saved only once its report has been seen. */
export function ImportDialog({ title, columns, example, run }: ImportDialogProps): ReactNode {
  async function tryFile({ files: [file], ...settings }: Settings & { files: [File] }): Promise<ReactNode> {
    const trial = await run({ ...settings, file, dry_run: true });
    return <Trial trial={trial} save={() => run({ ...settings, file, dry_run: false })} />;
  }
  return (
    <FormDialog
      title={title}
      label={t('Import', '导入')}
      wide
      initial={{ timezone: localZone }}
      submit={t('Check the file', '检查文件')}
      send={tryFile}
      buttons={
        // Without the mark, Excel reads the file in the system's code page.
        <Button tone="quiet" onClick={() => saveFile('example.csv', `\uFEFF${example}\r\n`)}>
          {t('Get an example', '下载示例文件')}
        </Button>
      }
    >
      <Files
        name="files"
        label={t('Excel, CSV or JSON Lines', 'Excel、CSV 或 JSON Lines 文件')}
        hint={columns}
        required
      />
      <Fold title={WORDS.advanced}>
        <div className="pair">
          <Field name="timezone" label={WORDS.timezone} suggestions={Intl.supportedValuesOf('timeZone')} required />
          <Select
            name="date_order"
            label={t('Dates like 03/04/2027', '形如 03/04/2027 的日期')}
            options={DATE_ORDERS}
            blank={t('Ask if unclear', '有歧义时提示')}
          />
          <Field name="sheet" label={t('Sheet', '工作表')} />
        </div>
      </Fold>
    </FormDialog>
  );
}

function Trial({ trial, save }: { trial: ImportResult; save: () => Promise<ImportResult> }): ReactNode {
  const [saved, setSaved] = useState<ImportResult>();
  const { summary, remarks, ignored, changes } = saved ?? trial;
  const hasErrors = remarks.some(({ level }) => level === 'error');
  return (
    <>
      <Notice tone={hasErrors ? 'warn' : saved ? 'good' : 'plain'}>
        <strong>{saved ? t('Imported', '已导入') : t('Nothing is saved yet', '尚未保存任何内容')}</strong>
        <p>{summary}</p>
        {ignored.length > 0 && (
          <p>{t(`Ignored columns: ${ignored.join(', ')}`, `未使用的列：${ignored.join('、')}`)}</p>
        )}
      </Notice>
      {remarks.length > 0 && (
        <Table
          rows={remarks}
          keyOf={(_row, index) => index}
          columns={[
            [t('Row', '行'), ({ row }) => row, 'figure'],
            [
              t('Kind', '类型'),
              ({ level }) =>
                level === 'error' ? <Badge tone="bad">{t('Error', '错误')}</Badge> : <Badge>{t('Note', '提示')}</Badge>,
            ],
            [WORDS.reason, ({ message }) => localised(message.replace(/^Row \d+[,:] /, '')), 'wrap'],
          ]}
        />
      )}
      {!saved && changes > 0 && (
        <Form submit={t(`Import ${changes}`, `导入 ${changes} 条`)} send={() => save().then(setSaved)} />
      )}
    </>
  );
}
