import type { ReactNode } from 'react';
import type { z } from 'zod';
import {
  deleteToolServer,
  getToolServer,
  listToolServers,
  putToolServer,
  type ToolServer,
  type toolServerSettings,
} from '@countersign/contracts';
import { api, useList } from '../data/api.ts';
import { t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { DeleteButton } from '../ui/dialog.tsx';
import { Field } from '../ui/fields.tsx';
import { Badges } from '../ui/marks.tsx';
import { Section } from '../ui/page.tsx';
import { PutDialog } from '../ui/put-dialog.tsx';
import { List } from '../ui/table.tsx';

export function ToolServers(): ReactNode {
  const servers = useList(listToolServers, { query: { limit: 1000 } });
  return (
    <Section title={t('Tools', '工具')} aside={<ServerDialog taken={servers.data} />}>
      <List
        from={servers}
        keyOf={({ id }) => id}
        empty={
          <p className="muted">
            {t(
              'A model can look things up through MCP servers while it writes.',
              '模型写作时，可以通过 MCP 服务查询资料。',
            )}
          </p>
        }
        columns={[
          [t('Server', '服务'), ({ id }) => id, 'main'],
          [t('Tools', '工具'), ({ tools }) => <Badges of={tools.map(({ name }) => name)} />, 'wrap'],
          [
            WORDS.actions,
            (server) => (
              <div className="actions">
                <ServerDialog saved={server} />
                <DeleteButton
                  what={server.id}
                  effect={t('Schedules that use its tools will fail.', '用到其工具的计划将会失败。')}
                  send={() => api.call(deleteToolServer, { params: { id: server.id } })}
                />
              </div>
            ),
            'buttons',
          ],
        ]}
      />
    </Section>
  );
}

type Settings = z.input<typeof toolServerSettings>;

function valuesOf({ url, token, read_only_tools }: Partial<ToolServer> = {}): Partial<Settings> {
  return { url, token, read_only_tools };
}

function ServerDialog({ saved, taken }: { saved?: ToolServer; taken?: ToolServer[] }): ReactNode {
  return (
    <PutDialog<Settings>
      adding={t('New MCP server', '添加 MCP 服务')}
      id={saved?.id}
      taken={taken}
      initial={valuesOf(saved)}
      reread={(id) => api.call(getToolServer, { params: { id } }).then(valuesOf)}
      submit={t('Check and save', '检查并保存')}
      put={(id, body) => api.call(putToolServer, { params: { id }, body })}
    >
      <Field name="url" label={t('Address', '地址')} required />
      <Field name="token" kind="secret" label="Token" />
      <Field
        name="read_only_tools"
        kind="list"
        label={t('Tools that change nothing', '只读的工具')}
        hint={t('Those that the server does not mark so itself.', '服务自己没有标明只读的，可在这里列出。')}
      />
    </PutDialog>
  );
}
