import type { ReactNode } from 'react';
import { exportContentCalendar, importContentCalendar } from '@countersign/contracts';
import { api } from '../data/api.ts';
import { useChannelIds } from '../data/choices.ts';
import { base64Of, saveFile } from '../data/files.ts';
import { DAY_MS, localZone, toLocalInput } from '../text/format.ts';
import { language, t } from '../text/language.ts';
import { FILE_FORMATS } from '../text/words.ts';
import { FormDialog } from '../ui/dialog.tsx';
import { Select } from '../ui/fields.tsx';
import { ImportDialog, type ImportRequest, type ImportResult } from '../ui/import-dialog.tsx';

export function ImportPosts(): ReactNode {
  const columns = t(
    'A row for each post, with its id, time, title, text and channels. A known id changes that post. Nothing is saved if any row has an error.',
    '每行一条内容，写明编号、发布时间、标题、正文和渠道；编号已存在则更新那一条。只要有一行出错，就不会保存任何内容。',
  );
  const [channel = ''] = useChannelIds();
  const at = `${toLocalInput(new Date(Date.now() + 7 * DAY_MS).toISOString()).slice(0, 10)} 09:00`;
  const example = t(
    `id,time,title,text,channels\r\npost-1,${at},Spring tea,It is in the shop today.,${channel}`,
    `编号,发布时间,标题,正文,渠道\r\npost-1,${at},春茶上市,明前龙井今天到店。,${channel}`,
  );
  return (
    <ImportDialog
      title={t('Import a content calendar', '导入排期表')}
      columns={columns}
      example={example}
      run={importFile}
    />
  );
}

async function importFile({ file, ...settings }: ImportRequest): Promise<ImportResult> {
  const { counts, items, ignored_headers } = await api.call(importContentCalendar, {
    body: { ...settings, file: await base64Of(file) },
  });
  const { created, updated, unchanged, error } = counts;
  if (error > 0 && !settings.dry_run) throw new Error(items.flatMap(({ errors }) => errors).join('\n'));
  return {
    summary: t(
      `${created} new, ${updated} changed, ${unchanged} unchanged, ${error} with errors.`,
      `新建 ${created} 条，更新 ${updated} 条，未变 ${unchanged} 条，有错误 ${error} 条。`,
    ),
    changes: error > 0 ? 0 : created + updated,
    remarks: items.flatMap(({ row, errors }) => errors.map((message) => ({ row, level: 'error' as const, message }))),
    ignored: ignored_headers,
  };
}

export function ExportPosts(): ReactNode {
  async function send({ format }: { format: keyof typeof FILE_FORMATS }): Promise<void> {
    const { file } = await api.call(exportContentCalendar, { query: { format, language, timezone: localZone } });
    saveFile(
      `posts.${format}`,
      Uint8Array.from(atob(file), (byte) => byte.charCodeAt(0)),
    );
  }
  const label = t('Export', '导出');
  return (
    <FormDialog
      title={t('Export the content calendar', '导出排期表')}
      label={label}
      initial={{ format: 'xlsx' }}
      submit={label}
      send={send}
    >
      <Select
        name="format"
        label={t('Format', '格式')}
        options={FILE_FORMATS}
        hint={t(
          'It holds the single posts of plain text, and can be imported again.',
          '包含所有单次发布的固定内容，改完可以再导入。',
        )}
      />
    </FormDialog>
  );
}
