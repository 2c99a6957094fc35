import type { ReactNode } from 'react';
import { exportTasks, hasScope, importTasks, type TaskImportReport } from '@countersign/contracts';
import { withQuery } from '../data/address.ts';
import { api } from '../data/api.ts';
import { bytesOf } from '../data/files.ts';
import { useSession } from '../data/session.ts';
import { localZone } from '../text/format.ts';
import { language, t } from '../text/language.ts';
import { Modal } from '../ui/dialog.tsx';
import { ImportDialog, type ImportRequest, type ImportResult } from '../ui/import-dialog.tsx';
import { FILE_FORMATS } from '../text/words.ts';

export function ImportTickets(): ReactNode {
  const columns = t(
    'A row for each ticket, under headers such as code, title, executor and acceptor. Importing a file twice creates nothing twice.',
    '每行一张工单，表头如：编号、标题、执行人、验收人。同一文件重复导入不会重复建单。',
  );
  const example = t(
    'code,title,executor,acceptor\r\nOPS-1,Write the weekly report,bob,carol',
    '编号,标题,执行人,验收人\r\nOPS-1,整理周报,wang,li',
  );
  return (
    hasScope(useSession().caller, 'request') && (
      <ImportDialog title={t('Import tickets', '导入工单')} columns={columns} example={example} run={importFile} />
    )
  );
}

async function importFile({ file, ...query }: ImportRequest): Promise<ImportResult> {
  const report = await api.sendFile(importTasks, { query }, await bytesOf(file));
  return {
    summary: summaryOf(report),
    changes: report.created,
    remarks: report.remarks,
    ignored: report.ignored_headers,
  };
}

function summaryOf({ created, exists, finished, failed }: TaskImportReport): string {
  return t(
    `${created} new, ${exists} already here, ${finished} left out as finished, ${failed} with errors.`,
    `新建 ${created} 张，已存在 ${exists} 张，因已完成而略过 ${finished} 张，有错误 ${failed} 张。`,
  );
}

export function ExportTickets({ filter }: { filter: object }): ReactNode {
  const query = Object.fromEntries(Object.entries(filter).map(([name, value]) => [name, String(value)]));
  return (
    <Modal title={t('Export tickets', '导出工单')} label={t('Export', '导出')}>
      {(close) => (
        <div className="stack">
          <p>{t('Every ticket that matches the filters.', '导出符合当前筛选条件的全部工单。')}</p>
          <div className="actions">
            {Object.entries(FILE_FORMATS).map(([format, name]) => (
              <a
                key={format}
                className="button"
                download
                onClick={close}
                href={withQuery(exportTasks.http?.path ?? '', { ...query, format, language, timezone: localZone })}
              >
                {name}
              </a>
            ))}
          </div>
        </div>
      )}
    </Modal>
  );
}
