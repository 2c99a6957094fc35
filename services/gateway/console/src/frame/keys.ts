import { useEffect } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { SECTIONS } from './sections.ts';

/** `g` and a section's key go there; `j` and `k` walk rows; any other key presses the control with that `data-key`. */
export function useKeys(): void {
  useEffect(() => {
    let last = '';
    function onKey(event: KeyboardEvent): void {
      const { key, metaKey, ctrlKey, altKey, target } = event;
      if (document.querySelector('.dialog')) return;
      const isPalette = key === 'k' && (metaKey || ctrlKey);
      if (!isPalette && (metaKey || ctrlKey || altKey || (target as Element).closest('input, textarea, select')))
        return;
      const isHandled = isPalette ? press('palette') : last === 'g' ? goTo(key) : walk(key) || press(key);
      last = isHandled ? '' : key;
      if (isHandled) event.preventDefault();
    }
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, []);
}

function goTo(key: string): boolean {
  const section = SECTIONS.find((one) => one.key === key);
  if (section) navigate(section.path);
  return section !== undefined;
}

function walk(key: string): boolean {
  if (key !== 'j' && key !== 'k') return false;
  stepFocus([...document.querySelectorAll<HTMLElement>('main [data-row]')], key === 'j' ? 1 : -1);
  return true;
}

export function stepFocus(among: readonly HTMLElement[], step: number): void {
  among[Math.max(0, among.indexOf(document.activeElement as HTMLElement) + step)]?.focus();
}

function press(key: string): boolean {
  const control = document.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`);
  control?.focus();
  control?.click();
  return control !== null;
}
