import { useState, type ReactNode } from 'react';
import type { MoveDetails } from '@countersign/client';
import type { TicketAction, TicketWithEvents } from '@countersign/contracts';
import { api } from '../data/api.ts';
import { bytesOf } from '../data/files.ts';
import { t } from '../text/language.ts';
import { ACTIONS, WORDS } from '../text/words.ts';
import { ActButton } from '../ui/button.tsx';
import { Modal } from '../ui/dialog.tsx';
import { Field, Files } from '../ui/fields.tsx';
import { Form } from '../ui/form.tsx';
import { CriteriaField, DetailFields, PartyFields } from './ticket-fields.tsx';

const FORWARD: TicketAction[] = ['dispatch', 'start', 'submit', 'accept'];
const AT_ONCE: TicketAction[] = ['start', 'close', 'release'];

type Values = MoveDetails & { files?: File[] };

/** The ledger says which moves are open to this person. */
export function Moves({ ticket }: { ticket: TicketWithEvents }): ReactNode {
  const open = (Object.keys(ACTIONS) as TicketAction[]).filter((action) => ticket.next_moves.includes(action));
  return (
    <div className="actions">
      {open.map((action) => {
        const tone = FORWARD.includes(action)
          ? 'primary'
          : ['reassign', 'amend', 'cancel'].includes(action)
            ? 'quiet'
            : undefined;
        return AT_ONCE.includes(action) ? (
          <ActButton key={action} tone={tone} act={() => api.act(ticket, action)}>
            {ACTIONS[action].do}
          </ActButton>
        ) : (
          <Modal key={action} title={ACTIONS[action].do} button={{ tone }}>
            {(close) => <MoveForm ticket={ticket} action={action} close={close} />}
          </Modal>
        );
      })}
    </div>
  );
}

function MoveForm({
  ticket,
  action,
  close,
}: {
  ticket: TicketWithEvents;
  action: TicketAction;
  close: () => void;
}): ReactNode {
  // The page may move on behind the dialog. The move is about the ticket as it was when the dialog opened.
  const [seen] = useState(ticket);

  async function send({ files = [], ...details }: Values): Promise<void> {
    const evidence =
      files.length > 0
        ? await Promise.all(files.map(async (file) => api.upload(file.name, await bytesOf(file))))
        : undefined;
    await api.act(seen, action, { ...(action === 'amend' ? amendment(seen, details) : details), evidence });
    close();
  }

  const needsReason = !FORWARD.includes(action);
  return (
    <Form<Values>
      initial={action === 'amend' ? amendable(seen) : {}}
      submit={ACTIONS[action].do}
      tone={action === 'cancel' ? 'danger' : 'primary'}
      send={send}
    >
      {action === 'accept' && <Criteria of={seen.criteria} />}
      {action === 'submit' && (
        <>
          <Field
            name="evidence_ref"
            label={t('Evidence', '证据')}
            hint={t('A link, or where the result can be seen.', '填写链接，或说明在哪里能看到成果。')}
          />
          <Files name="files" label={t('Or files', '或上传文件')} multiple />
        </>
      )}
      {action === 'dispatch' && <PartyFields />}
      {action === 'reassign' && <PartyFields acceptor={seen.acceptor} />}
      {action === 'amend' && (
        <>
          <Field name="title" label={WORDS.title} required />
          <Field name="description" kind="prose" label={t('Description', '说明')} />
          {seen.status === 'draft' && <CriteriaField name="criteria" />}
          <DetailFields />
        </>
      )}
      <Field
        name="reason"
        kind="prose"
        rows={2}
        label={needsReason ? WORDS.reason : t('Note', '备注')}
        required={needsReason}
      />
    </Form>
  );
}

function amendable({
  title,
  description,
  criteria,
  due_at,
  priority,
  labels,
  blocked_by,
}: TicketWithEvents): MoveDetails {
  return {
    title,
    description: description ?? undefined,
    criteria: criteria ?? undefined,
    due_at,
    priority,
    labels,
    blocked_by,
  };
}

/** Only what was changed, with an emptied field as the value that clears it. */
function amendment(seen: TicketWithEvents, typed: MoveDetails): MoveDetails {
  const emptied = { description: '', criteria: [], due_at: null, priority: 0, labels: [], blocked_by: [] };
  const filled = (values: MoveDetails): Record<string, unknown> => ({
    ...emptied,
    ...Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)),
  });
  const before = filled(amendable(seen));
  return Object.fromEntries(
    Object.entries(filled(typed)).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name])),
  );
}

export function Criteria({ of }: { of: TicketWithEvents['criteria'] }): ReactNode {
  const items = [of ?? []].flat().filter(Boolean);
  return (
    items.length > 0 && (
      <section className="card stack">
        <h2>{t('Criteria', '验收标准')}</h2>
        <ul className="bullets">
          {items.map((item, at) => (
            <li key={at} className="text">
              {item}
            </li>
          ))}
        </ul>
      </section>
    )
  );
}
