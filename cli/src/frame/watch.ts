import type { Command } from 'commander';
import { isPassing, pause } from '@countersign/client';
import { plain, plainJson } from './plain.ts';
import type { ClientFlags } from './connect.ts';
import { print } from './output.ts';

const EVERY_MS = 1000;

export interface WatchFlags extends ClientFlags {
  readonly watch?: boolean;
}

export function watchable(command: Command): Command {
  return command.option('-w, --watch', 'print it again whenever it changes; with --json, on one line each time');
}

/** Prints what `read` gives: once, or under `--watch` at each change. */
export async function show<Value>(
  flags: WatchFlags,
  read: () => Promise<Value>,
  asText: (value: Value) => string,
): Promise<void> {
  if (!flags.watch) return print(flags, await read(), asText);
  for (let last = ''; ; await pause(EVERY_MS)) {
    try {
      const value = await read();
      const text = flags.json ? plainJson(value) : plain(asText(value));
      if (text === last) continue;
      if (!flags.json) console.clear();
      console.log((last = text));
    } catch (error) {
      if (!last || !isPassing(error)) throw error;
      if (last !== error.message) console.error(plain((last = error.message)));
    }
  }
}
