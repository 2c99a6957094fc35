import { useSyncExternalStore } from 'react';

const system = matchMedia('(prefers-color-scheme: dark)');
const listeners = new Set<() => void>();
const root = document.documentElement;

function apply(): void {
  root.dataset.theme = localStorage.getItem('theme') ?? (system.matches ? 'dark' : 'light');
  for (const listener of listeners) listener();
}
system.addEventListener('change', apply);
apply();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useIsDark(): boolean {
  return useSyncExternalStore(subscribe, () => root.dataset.theme === 'dark');
}

/** Switching back to what the system shows follows the system again. */
export function switchTheme(): void {
  const toDark = root.dataset.theme !== 'dark';
  if (toDark === system.matches) localStorage.removeItem('theme');
  else localStorage.setItem('theme', toDark ? 'dark' : 'light');
  apply();
}
