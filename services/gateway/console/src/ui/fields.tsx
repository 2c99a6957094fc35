import { useId, useRef, type ChangeEvent, type ReactNode } from 'react';
import { get, useController, useFormContext } from 'react-hook-form';
import { SECRET_MASK } from '@countersign/contracts';
import { toLocalInput } from '../text/format.ts';
import { t } from '../text/language.ts';
import { BLANK } from './form.tsx';

interface Common {
  name: string;
  label: string;
  hint?: ReactNode;
  required?: boolean;
}

interface Kind {
  readonly type: string;
  readonly show: (value: never) => string;
  readonly read: (text: string, saved: never) => unknown;
}

const tidy = (items: string[]): string[] => items.map((item) => item.trim()).filter(Boolean);

/** A saved item may hold a separator, as the label `研发、测试` does, and stays whole while it is there. */
function splitList(text: string, saved: readonly string[] = []): string[] {
  const whole = saved
    .toSorted((a, b) => b.length - a.length)
    .map((item) => `${item.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}|`);
  const items = text.matchAll(new RegExp(`\\s*(${whole.join('')}[^,，、]*)\\s*(?:[,，、]|$)`, 'g'));
  return tidy(Array.from(items, ([, item = '']) => item));
}

/** How each kind of value is typed in. */
const KINDS = {
  text: { type: 'text', show: String, read: (text) => text.trim() },
  secret: { type: 'password', show: String, read: (text) => text.trim() },
  prose: { type: 'area', show: String, read: String },
  number: { type: 'number', show: String, read: Number },
  instant: { type: 'datetime-local', show: toLocalInput, read: (text) => new Date(text).toISOString() },
  clock: { type: 'time', show: (time: string) => time.padStart(5, '0'), read: String },
  list: { type: 'text', show: (items: string[]) => items.join(', '), read: splitList },
  lines: { type: 'area', show: (items: string[]) => [items].flat().join('\n'), read: (text) => tidy(text.split('\n')) },
  json: { type: 'area', show: (value) => JSON.stringify(value, null, 2), read: (text) => JSON.parse(text) as unknown },
} satisfies Record<string, Kind>;
export type FieldKind = keyof typeof KINDS;

interface FieldProps extends Common {
  kind?: FieldKind;
  placeholder?: string;
  rows?: number;
  mono?: boolean;
  suggestions?: readonly string[];
}

export function Field({ kind = 'text', rows = 3, mono, suggestions, placeholder, ...common }: FieldProps): ReactNode {
  const { type, show, read }: Kind = KINDS[kind];
  const saved: unknown = get(useFormContext().formState.defaultValues, common.name);
  const listId = useId();
  const lastShown = useRef<string>(undefined);
  return (
    <Labelled {...common}>
      {(control, value, set) => {
        const shown = value === undefined ? '' : show(value as never);
        const props = {
          ...control,
          placeholder,
          className: mono || kind === 'json' ? 'mono' : undefined,
          defaultValue: shown,
          // What is typed stays as typed. A value that another control has set replaces it.
          ref(box: HTMLInputElement | HTMLTextAreaElement | null): void {
            if (box && box !== document.activeElement && shown !== lastShown.current) box.value = shown;
            if (box) lastShown.current = shown;
          },
          onChange({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>): void {
            try {
              set(target.value.trim() ? read(target.value, saved as never) : BLANK);
              target.setCustomValidity('');
            } catch (error) {
              target.setCustomValidity((error as Error).message);
            }
          },
        };
        if (type === 'area') return <textarea {...props} rows={rows} />;
        return (
          <>
            <input
              {...props}
              type={type}
              step={kind === 'number' ? 'any' : undefined}
              autoComplete={kind === 'secret' ? 'new-password' : 'off'}
              autoCapitalize="none"
              // A saved secret shows as a placeholder, which typing must replace and not add to.
              onFocus={({ target }) => target.value === SECRET_MASK && target.select()}
              list={suggestions && listId}
            />
            {suggestions && (
              <datalist id={listId}>
                {suggestions.map((one) => (
                  <option key={one} value={one} />
                ))}
              </datalist>
            )}
          </>
        );
      }}
    </Labelled>
  );
}

/** Values with their names, or values that are their own names. */
export type Options = Readonly<Record<string, string>> | readonly string[];

export function pairsOf(options: Options, chosen: readonly string[] = []): [string, string][] {
  const pairs = Array.isArray(options) ? options.map((one): [string, string] => [one, one]) : Object.entries(options);
  // A saved choice that is no longer on offer stays in view, so that it can be taken out.
  const strays = chosen.filter((one) => one && !pairs.some(([value]) => value === one));
  return [...pairs, ...strays.map((one): [string, string] => [one, one])];
}

export function Select({ options, blank, ...common }: Common & { options: Options; blank?: string }): ReactNode {
  return (
    <Labelled {...common}>
      {(control, value = '', set) => (
        <select {...control} value={value as string} onChange={({ target }) => set(target.value || BLANK)}>
          {(blank !== undefined || value === '') && <option value="">{blank ?? t('Choose…', '请选择…')}</option>}
          {pairsOf(options, [value as string]).map(([one, name]) => (
            <option key={one} value={one}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

export function Files({ accept, multiple, ...common }: Common & { accept?: string; multiple?: boolean }): ReactNode {
  return (
    <Labelled {...common}>
      {(control, _value, set) => (
        <input
          {...control}
          type="file"
          accept={accept}
          multiple={multiple}
          onChange={({ target }) => set([...(target.files ?? [])])}
        />
      )}
    </Labelled>
  );
}

export function Check({ name, label, hint }: Common): ReactNode {
  const { field } = useController({ name });
  return (
    <div className="field">
      <label className="check">
        <input
          type="checkbox"
          checked={field.value === true}
          onChange={({ target }) => field.onChange(target.checked)}
        />
        {label}
      </label>
      {hint && <small>{hint}</small>}
    </div>
  );
}

/** Several of the options, in the order in which they were picked. */
export function Choices({ name, label, hint, options }: Common & { options: Options }): ReactNode {
  const { field, fieldState } = useController({ name });
  const chosen = Array.isArray(field.value) ? (field.value as string[]) : [];
  function toggle(one: string): void {
    const next = chosen.includes(one) ? chosen.filter((other) => other !== one) : [...chosen, one];
    field.onChange(next.length > 0 ? next : BLANK);
  }
  return (
    <fieldset className="field">
      <legend>{label}</legend>
      <div className="choices">
        {pairsOf(options, chosen).map(([one, text]) => (
          <label key={one} className="check">
            <input type="checkbox" checked={chosen.includes(one)} onChange={() => toggle(one)} />
            {text}
          </label>
        ))}
      </div>
      <Note error={fieldState.error?.message} hint={hint} />
    </fieldset>
  );
}

type Control = { id: string; required?: boolean; 'aria-invalid': boolean; 'aria-describedby': string };
type Draw = (control: Control, value: unknown, set: (value: unknown) => void) => ReactNode;

function Labelled({ name, label, hint, required, children }: Common & { children: Draw }): ReactNode {
  const id = useId();
  const { field, fieldState } = useController({ name });
  const control = { id, required, 'aria-invalid': fieldState.invalid, 'aria-describedby': `${id}-note` };
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children(control, field.value === BLANK ? undefined : (field.value ?? undefined), field.onChange)}
      <Note id={`${id}-note`} error={fieldState.error?.message} hint={hint} />
    </div>
  );
}

function Note({ id, error, hint }: { id?: string; error?: string; hint: ReactNode }): ReactNode {
  return (
    <small id={id} className={error && 'ink-bad'}>
      {error ?? hint}
    </small>
  );
}
