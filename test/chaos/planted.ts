import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PROGRAM } from '../support/system.ts';

interface Bug {
  /** The promise that the checker has to name. */
  readonly breaks: string;
  /** Text in the built product, and what takes its place in a copy. */
  readonly text: RegExp;
  readonly replacement: string;
}

/** Bugs that the checker has to catch. */
export const PLANTED: Record<string, Bug> = {
  // It needs only `Ledger.apply` and its hook. It spares the services' own commands: the checker does not hear
  // those answers, and a service that acts on a false one strands its run, which shows only after a long wait.
  'ack-before-commit': {
    breaks: 'nothing acknowledged is lost',
    text: /async apply\(submissions, beforeCommit\) \{/,
    replacement: `$&
      if (!beforeCommit && submissions.every(({ sender }) => sender.id === 'upstream'))
        return new Promise((resolve, reject) => this.apply(submissions, async (_unit, answers) => {
          resolve([...answers]);
          await new Promise((later) => setTimeout(later, 1500));
        }).catch(reject));`,
  },
  // The pause builds a backlog, without which there is nothing to reverse.
  'out-of-order': {
    breaks: 'events are first published in order',
    text: /packBodies\(bodies\)/,
    replacement: 'packBodies(await new Promise((later) => setTimeout(later, 300, bodies.reverse())))',
  },
  'no-dedupe': {
    breaks: 'a good command is applied, and a repeat answered as one',
    text: /head\.outcomes\.get\(key\)/,
    replacement: 'undefined',
  },
  'blind-resend': {
    breaks: 'nothing is posted twice',
    text: /function mayResend\(.*\) \{/,
    replacement: '$& return true;',
  },
};

/** The path of a copy of the program that has this bug. */
export function plant(bug: string, home: string): string {
  if (!PLANTED[bug]) throw new Error(`--plant takes one of: ${Object.keys(PLANTED).join(', ')}`);
  const { text, replacement } = PLANTED[bug];
  const copy = join(home, 'planted');
  cpSync(dirname(PROGRAM), copy, { recursive: true });
  writeFileSync(join(copy, 'package.json'), '{"type":"module"}');
  const chunk = readdirSync(join(copy, 'chunks'))
    .map((file) => join(copy, 'chunks', file))
    .find((file) => text.test(readFileSync(file, 'utf8')));
  if (!chunk) throw new Error(`The build no longer holds ${text}. Update test/chaos/planted.ts.`);
  writeFileSync(chunk, readFileSync(chunk, 'utf8').replace(text, replacement));
  return join(copy, 'countersign.js');
}
