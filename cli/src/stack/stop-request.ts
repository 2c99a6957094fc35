import { once } from 'node:events';

/** Listens for the user or the system to ask this process to stop. Repeats are ignored: npm passes on a Ctrl-C that we also get. */
export function listenForStop(): { stopping: AbortController; requested: Promise<unknown> } {
  const stopping = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stopping.abort());
  return { stopping, requested: once(stopping.signal, 'abort') };
}
