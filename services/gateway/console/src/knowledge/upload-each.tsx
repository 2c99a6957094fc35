import type { ReactNode } from 'react';
import { Refusal } from '@countersign/contracts';
import { t } from '../text/language.ts';
import { explain } from '../text/refusals.ts';
import { Badge } from '../ui/marks.tsx';
import { Table } from '../ui/table.tsx';

const OUTCOMES = {
  created: t('Added', '已添加'),
  replaced: t('Replaced', '已替换'),
  unchanged: t('Unchanged', '无变化'),
  refused: t('Not added', '未添加'),
};

export interface Uploaded {
  outcome: keyof typeof OUTCOMES;
  note?: string;
}

/** Gives a report of what became of each file. One that is refused holds up no other. */
export async function uploadEach(files: File[], upload: (file: File) => Promise<Uploaded>): Promise<ReactNode> {
  const rows: (Uploaded & { name: string })[] = [];
  for (const file of files) rows.push({ name: file.name, ...(await upload(file).catch(refused)) });
  return (
    <Table
      rows={rows}
      keyOf={(_row, at) => at}
      columns={[
        [t('File', '文件'), ({ name }) => name, 'main'],
        [
          t('Outcome', '结果'),
          ({ outcome }) => <Badge tone={outcome === 'refused' ? 'bad' : 'good'}>{OUTCOMES[outcome]}</Badge>,
        ],
        [t('Note', '说明'), ({ note }) => note, 'wrap'],
      ]}
    />
  );
}

function refused(error: unknown): Uploaded {
  if (!(error instanceof Refusal)) throw error;
  return { outcome: 'refused', note: explain(error) };
}
