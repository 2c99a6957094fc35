import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { newKey, type NewTicket as Dispatch } from '@countersign/client';
import { hasScope } from '@countersign/contracts';
import { pathTo } from '../data/address.ts';
import { api } from '../data/api.ts';
import { useSession } from '../data/session.ts';
import { t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { Modal } from '../ui/dialog.tsx';
import { Check, Field } from '../ui/fields.tsx';
import { Form } from '../ui/form.tsx';
import { Fold } from '../ui/page.tsx';
import { CriteriaField, DetailFields, PartyFields } from './ticket-fields.tsx';

export function NewTicket(): ReactNode {
  const title = t('New ticket', '新建工单');
  const label = (
    <>
      <Plus /> {title}
    </>
  );
  return (
    hasScope(useSession().caller, 'request') && (
      <Modal title={title} label={label} button={{ tone: 'primary', 'data-key': 'c', 'aria-keyshortcuts': 'c' }}>
        {() => <TicketForm />}
      </Modal>
    )
  );
}

function TicketForm(): ReactNode {
  const { caller } = useSession();
  // Made once, so that sending the form twice makes one ticket.
  const [task_code] = useState(() => `T-${newKey().slice(0, 8).toUpperCase()}`);
  const send = async (ticket: Dispatch): Promise<void> =>
    navigate(pathTo('tickets', (await api.dispatch(ticket)).task_code));
  return (
    <Form<Dispatch> initial={{ task_code }} submit={t('Create', '创建')} send={send}>
      <Field name="title" label={WORDS.title} required />
      <Field name="description" kind="prose" label={t('Description', '说明')} />
      <CriteriaField name="criteria" />
      <PartyFields acceptor={caller.default_acceptor ?? caller.id} />
      <Fold title={t('Code, due time, labels and more', '编号、截止时间、标签等')}>
        <Field name="task_code" label={t('Code', '编号')} mono required />
        <DetailFields />
        <Check name="draft" label={t('Keep it as a draft', '先存为草稿')} />
      </Fold>
    </Form>
  );
}
