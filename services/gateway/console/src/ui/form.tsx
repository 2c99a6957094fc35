import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { FormProvider, useForm, useFormContext, useWatch, type FieldValues } from 'react-hook-form';
import { t } from '../text/language.ts';
import { faultyFields } from '../text/refusals.ts';
import { Button, type ButtonProps } from './button.tsx';
import { Failure } from './page.tsx';
import { tell } from './toast.tsx';

/** The value of an emptied field. The form library would read `undefined` as "back to the default". */
export const BLANK: unique symbol = Symbol('blank');

const OVERTAKEN = t(
  'It has changed since you opened it, so nothing was saved. Copy what you typed, and open it again.',
  '打开之后它已被修改，因此没有保存。请先复制你填写的内容，再重新打开。',
);

function withoutBlanks(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) return value;
  const filled = Object.entries(value).filter(([, member]) => member !== BLANK && member !== undefined);
  return Object.fromEntries(filled.map(([name, member]) => [name, withoutBlanks(member)]));
}

/** What the enclosing form would send now. */
export function useValues<Values>(): Partial<Values> {
  useWatch();
  return withoutBlanks(useFormContext().getValues()) as Partial<Values>;
}

export interface FormProps<Values> {
  /** Read once. A value that no field shows is sent back as it is. */
  initial?: Partial<Values>;
  /** For what is saved whole: `initial` as it would be now. If that differs, saving would undo someone's change. */
  reread?: () => Promise<Partial<Values>>;
  /** A string that it gives is told as news. */
  send: (values: Values) => Promise<unknown>;
  submit: string;
  tone?: ButtonProps['tone'];
  buttons?: ReactNode;
  children?: ReactNode;
}

/** The services check the values. Their refusal shows by the button, and at each field that it names. */
export function Form<Values>({
  initial,
  reread,
  send,
  submit,
  tone = 'primary',
  buttons,
  children,
}: FormProps<Values>): ReactNode {
  const form = useForm<FieldValues>({ defaultValues: initial as FieldValues });
  const [opened] = useState(() => JSON.stringify(initial));
  const foot = useRef<HTMLDivElement>(null);
  const { mutate, isPending, error } = useMutation({
    async mutationFn() {
      const values = withoutBlanks(form.getValues()) as Values;
      if (reread && JSON.stringify(await reread()) !== opened) throw new Error(OVERTAKEN);
      return send(values);
    },
    onMutate: () => form.clearErrors(),
    onSuccess: (news) => typeof news === 'string' && tell(news),
    onError(refusal) {
      for (const [name, message] of faultyFields(refusal)) form.setError(name, { message });
    },
  });
  useEffect(() => {
    if (!error) return;
    const wrong = foot.current?.closest('form')?.querySelector<HTMLElement>('[aria-invalid=true]');
    wrong?.closest('details')?.setAttribute('open', '');
    if (wrong) wrong.focus();
    else foot.current?.scrollIntoView({ block: 'nearest' });
  }, [error]);

  return (
    <FormProvider {...form}>
      <form
        className="form"
        onKeyDown={submitOnShortcut}
        // A browser cannot point at a wrong field inside a closed fold.
        onInvalid={({ target }) => (target as Element).closest('details')?.setAttribute('open', '')}
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          if (!isPending) mutate();
        }}
      >
        {children}
        <div className="form-foot" ref={foot}>
          <Failure error={error} />
          <div className="actions">
            {buttons}
            <Button type="submit" tone={tone} busy={isPending}>
              {submit}
            </Button>
          </div>
        </div>
      </form>
    </FormProvider>
  );
}

function submitOnShortcut(event: KeyboardEvent<HTMLFormElement>): void {
  if (event.key !== 'Enter' || !(event.metaKey || event.ctrlKey)) return;
  event.stopPropagation();
  event.currentTarget.requestSubmit();
}
