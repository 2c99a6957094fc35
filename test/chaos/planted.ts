import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PROGRAM } from '../support/system.ts';

/** Bugs that the checker has to catch: text in the built product, and what takes its place in a copy. */
export const PLANTED: Record<string, [RegExp, string]> = {
  'ack-before-commit': [
    /return await transact\(this\.#service, work\);/,
    `return await new Promise((resolve, reject) => transact(this.#service, async (unit) => {
      resolve(await work(unit));
      await new Promise((later) => setTimeout(later, 1500));
    }).catch(reject));`,
  ],
  'out-of-order': [/packBodies\(bodies\)/, 'packBodies(bodies.reverse())'],
  'no-dedupe': [/head\.outcomes\.get\(key\)/, 'undefined'],
  'blind-resend': [/function mayResend\(.*\) \{/, '$& return true;'],
};

/** The path of a copy of the program that has this bug. */
export function plant(bug: string, home: string): string {
  if (!PLANTED[bug]) throw new Error(`--plant takes one of: ${Object.keys(PLANTED).join(', ')}`);
  const [text, replacement] = PLANTED[bug];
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
