import type { ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { getSchedule, listSchedules, putSchedule } from '@countersign/contracts';
import { pathTo, useFilters, useIdInPath } from '../data/address.ts';
import { api, useRead } from '../data/api.ts';
import { requireFreshId } from '../data/fresh-id.ts';
import { t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { Field } from '../ui/fields.tsx';
import { Form } from '../ui/form.tsx';
import { Loaded, Page } from '../ui/page.tsx';
import { ContentFields, TargetFields } from './content-fields.tsx';
import { draftOf, newDraft, settingsOf, type Draft } from './draft.ts';
import { DryRun } from './dry-run.tsx';
import { SCHEDULES } from './schedule-list.tsx';
import { TimingFields } from './timing-fields.tsx';

export function NewSchedule(): ReactNode {
  const [{ channel }] = useFilters();
  return (
    <Page title={t('New schedule', '新建计划')} parent={SCHEDULES}>
      <Editor initial={newDraft(channel)} />
    </Page>
  );
}

export function EditSchedule(): ReactNode {
  const id = useIdInPath();
  const reading = useRead(getSchedule, { params: { id } });
  // The form reads its values once, so it must not start from what an earlier visit left in the cache.
  const fresh = { ...reading, data: reading.isFetchedAfterMount ? reading.data : undefined };
  return (
    <Page title={WORDS.edit} parent={[pathTo('schedules', id), id]}>
      <Loaded from={fresh}>{(schedule) => <Editor initial={draftOf(schedule)} />}</Loaded>
    </Page>
  );
}

function Editor({ initial }: { initial: Partial<Draft> }): ReactNode {
  const { id } = initial;
  const isNew = id === undefined;
  const reread = isNew ? undefined : () => api.call(getSchedule, { params: { id } }).then(draftOf);
  async function send(draft: Draft): Promise<string> {
    const params = { id: draft.id };
    if (isNew) await requireFreshId(draft.id, api.items(listSchedules, { query: { limit: 1000 } }));
    await api.call(putSchedule, { params, body: settingsOf(draft) });
    navigate(pathTo('schedules', draft.id));
    return WORDS.saved;
  }
  return (
    <div className="editor">
      <Form<Draft> initial={initial} reread={reread} submit={t('Check and save', '检查并保存')} send={send}>
        <div className="split even">
          <div className="stack loose">
            {isNew && <Field name="id" label={WORDS.id} hint={WORDS.idHint} required />}
            <TimingFields />
            <ContentFields />
            <TargetFields />
          </div>
          <DryRun />
        </div>
      </Form>
    </div>
  );
}
