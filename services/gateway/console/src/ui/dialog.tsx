import { Dialog } from '@base-ui/react/dialog';
import { Trash2, X } from 'lucide-react';
import { isValidElement, useRef, useState, type ReactNode } from 'react';
import { t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { Button, type ButtonProps } from './button.tsx';
import { Form, type FormProps } from './form.tsx';

export interface Opener {
  title: string;
  /** The button's content; by default the title. */
  label?: ReactNode;
  button?: ButtonProps & { 'data-key'?: string };
  wide?: boolean;
}

/** A button and the dialog that it opens. Its content exists only while it is open. */
export function Modal({
  title,
  label,
  button,
  wide,
  children,
}: Opener & { children: (close: () => void) => ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  const popup = useRef<HTMLDivElement>(null);
  const firstField = (): HTMLElement | null => popup.current?.querySelector('input, textarea, select') ?? popup.current;
  return (
    // A stray click outside would lose what was typed.
    <Dialog.Root open={open} onOpenChange={setOpen} disablePointerDismissal>
      <Dialog.Trigger render={<Button {...button} />}>{label ?? title}</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Backdrop className="backdrop" />
        <Dialog.Popup ref={popup} initialFocus={firstField} className={wide ? 'dialog wide' : 'dialog'}>
          <header>
            <Dialog.Title>{title}</Dialog.Title>
            <Dialog.Close className="button quiet icon" aria-label={t('Close', '关闭')}>
              <X />
            </Dialog.Close>
          </header>
          {children(() => setOpen(false))}
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

/** It closes once `send` succeeds, unless that gives an element to show, such as a new token. */
export function FormDialog<Values>({ title, label, button, wide, ...form }: Opener & FormProps<Values>): ReactNode {
  return <Modal {...{ title, label, button, wide }}>{(close) => <Steps {...form} close={close} />}</Modal>;
}

function Steps<Values>({ close, send, ...form }: FormProps<Values> & { close: () => void }): ReactNode {
  const [result, setResult] = useState<ReactNode>();
  if (result) {
    return (
      <div className="form">
        {result}
        <div className="form-foot">
          <div className="actions">
            <Button autoFocus onClick={close}>
              {t('Done', '完成')}
            </Button>
          </div>
        </div>
      </div>
    );
  }
  async function sendAndClose(values: Values): Promise<unknown> {
    const outcome = await send(values);
    if (isValidElement(outcome)) setResult(outcome);
    else close();
    return outcome;
  }
  return <Form {...form} send={sendAndClose} />;
}

export function DeleteButton({
  what,
  effect,
  send,
}: {
  what: string;
  effect: string;
  send: () => Promise<unknown>;
}): ReactNode {
  const title = t(`Delete ${what}`, `删除 ${what}`);
  const button = { tone: 'quiet', className: 'icon', 'aria-label': title, title } as const;
  return (
    <FormDialog title={title} label={<Trash2 />} button={button} submit={WORDS.delete} tone="danger" send={send}>
      <p>{effect}</p>
    </FormDialog>
  );
}
