import { Search, X } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { useFilters } from '../data/address.ts';
import { t } from '../text/language.ts';
import { Button } from './button.tsx';
import { pairsOf, type Options } from './fields.tsx';

const TYPING_MS = 200;

/** The value, once it has stopped changing. Give it text or a number, since objects are never equal. */
export function useSettled<Value extends string | number>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), TYPING_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

export function SearchFilter({ label }: { label: string }): ReactNode {
  const [{ q = '' }, set] = useFilters();
  const [typed, setTyped] = useState(q);
  const settled = useSettled(typed);
  useEffect(() => set({ q: settled }), [settled]);
  useEffect(() => {
    if (q !== settled) setTyped(q);
  }, [q]);
  return (
    <div className="search">
      <Search />
      <input
        type="search"
        data-key="/"
        aria-label={label}
        placeholder={label}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
    </div>
  );
}

export function Filter({ name, label, options }: { name: string; label: string; options: Options }): ReactNode {
  const [{ [name]: value = '' }, set] = useFilters();
  return (
    <select
      className={value ? 'filter set' : 'filter'}
      aria-label={label}
      value={value}
      onChange={({ target }) => set({ [name]: target.value })}
    >
      <option value="">{label}</option>
      {pairsOf(options, [value]).map(([one, text]) => (
        <option key={one} value={one}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** A filter that a link has set, and that has no control of its own. */
export function FilterChip({ name, text }: { name: string; text: (value: string) => string }): ReactNode {
  const [{ [name]: value }, set] = useFilters();
  return (
    value && (
      <Button
        className="filter set"
        title={t('Remove this filter', '移除此筛选')}
        onClick={() => set({ [name]: undefined })}
      >
        {text(value)} <X />
      </Button>
    )
  );
}

/** One of a few views. The first is the default. */
export function Segments({ name, label, options }: { name: string; label: string; options: Options }): ReactNode {
  const pairs = pairsOf(options);
  const [{ [name]: value = pairs[0]?.[0] }, set] = useFilters();
  return (
    <div className="segments" role="group" aria-label={label}>
      {pairs.map(([one, text], at) => (
        <button
          key={one}
          type="button"
          aria-pressed={one === value}
          onClick={() => set({ [name]: at > 0 ? one : undefined })}
        >
          {text}
        </button>
      ))}
    </div>
  );
}
