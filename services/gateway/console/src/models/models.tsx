import { Cpu } from 'lucide-react';
import type { ReactNode } from 'react';
import type { z } from 'zod';
import {
  deleteModel,
  getModel,
  listModels,
  listUsage,
  putModel,
  type Model,
  type modelSettings,
} from '@countersign/contracts';
import { api, useList } from '../data/api.ts';
import { formatCount } from '../text/format.ts';
import { t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { DeleteButton } from '../ui/dialog.tsx';
import { Field, Select } from '../ui/fields.tsx';
import { Badge } from '../ui/marks.tsx';
import { Empty, Fold, Page, Section } from '../ui/page.tsx';
import { PutDialog } from '../ui/put-dialog.tsx';
import { List } from '../ui/table.tsx';
import { ToolServers } from './tool-servers.tsx';

const USES = { chat: t('Writing', '写作'), embedding: t('Embedding', '向量') };

export function Models(): ReactNode {
  const models = useList(listModels, { query: { limit: 1000 } });
  return (
    <Page title={t('Models', '模型')} actions={<ModelDialog taken={models.data} />}>
      <div className="stack loose">
        <List
          from={models}
          keyOf={({ id }) => id}
          empty={
            <Empty icon={Cpu} title={t('No models yet', '还没有模型')}>
              <p>
                {t(
                  "Any endpoint that speaks OpenAI's API will do. Posts from plain templates need none.",
                  '任何兼容 OpenAI 接口的服务都可以。只用模板发布则不需要模型。',
                )}
              </p>
            </Empty>
          }
          columns={[
            [t('Model', '模型'), ({ id }) => id, 'main'],
            [t('Use', '用途'), ({ use }) => <Badge>{USES[use]}</Badge>],
            [
              t('Endpoint', '服务'),
              ({ model, base_url }) => <span className="muted">{`${model} · ${base_url}`}</span>,
              'wrap',
            ],
            [t('Daily cap', '每日上限'), ({ daily_tokens_max: cap }) => cap && formatCount(cap), 'figure'],
            [
              WORDS.actions,
              (model) => (
                <div className="actions">
                  <ModelDialog saved={model} />
                  <DeleteButton
                    what={model.id}
                    effect={t('Schedules that use it will fail.', '用到它的计划将会失败。')}
                    send={() => api.call(deleteModel, { params: { id: model.id } })}
                  />
                </div>
              ),
              'buttons',
            ],
          ]}
        />
        <ToolServers />
        <Section title={t('Tokens used', 'Token 用量')}>
          <List
            from={useList(listUsage, { query: { limit: 20 } })}
            keyOf={(_row, at) => at}
            empty={<p className="muted">{t('No model has written anything yet.', '还没有模型写过内容。')}</p>}
            columns={[
              [t('Day, in UTC', '日期（UTC）'), ({ day }) => day],
              [WORDS.schedule, ({ schedule }) => schedule, 'main'],
              [t('Model', '模型'), ({ model }) => model],
              [t('Calls', '调用'), ({ calls }) => formatCount(calls), 'figure'],
              [t('In', '输入'), ({ input_tokens }) => formatCount(input_tokens), 'figure'],
              [t('Out', '输出'), ({ output_tokens }) => formatCount(output_tokens), 'figure'],
            ]}
          />
        </Section>
      </div>
    </Page>
  );
}

type Settings = z.input<typeof modelSettings>;

function valuesOf(saved?: Model): Partial<Settings> {
  const { base_url, model, api_key, use = 'chat', limit_field = 'max_tokens', daily_tokens_max } = saved ?? {};
  return { base_url, model, api_key, use, limit_field, daily_tokens_max };
}

function ModelDialog({ saved, taken }: { saved?: Model; taken?: Model[] }): ReactNode {
  return (
    <PutDialog<Settings>
      adding={t('New model', '添加模型')}
      primary
      id={saved?.id}
      taken={taken}
      initial={valuesOf(saved)}
      reread={(id) => api.call(getModel, { params: { id } }).then(valuesOf)}
      submit={t('Check and save', '检查并保存')}
      put={(id, body) => api.call(putModel, { params: { id }, body })}
    >
      <Field name="base_url" label={t('Address', '地址')} placeholder="http://localhost:11434/v1" required />
      <div className="pair">
        <Field name="model" label={t('Its name there', '模型名称')} required />
        <Select name="use" label={t('Use', '用途')} options={USES} />
      </div>
      <Field name="api_key" kind="secret" label={t('API key', 'API 密钥')} />
      <Fold title={WORDS.advanced}>
        <Field name="daily_tokens_max" kind="number" label={t('Daily cap on tokens', '每日 Token 上限')} />
        <Select
          name="limit_field"
          label={t("Its name for a reply's limit", '回复长度上限的参数名')}
          options={['max_tokens', 'max_completion_tokens']}
        />
      </Fold>
    </PutDialog>
  );
}
