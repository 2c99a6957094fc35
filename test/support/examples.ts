import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from './until.ts';

const TESTS = join(import.meta.dirname, '..');

/** Each `sh` or `js` block of a page, with the JSON values of the `text` block that must follow it, one a line. */
export function examplesIn(page: string) {
  const blocks = readFileSync(join(TESTS, '..', page), 'utf8').matchAll(
    /^```(sh|js)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?/gms,
  );
  return [...blocks].map(([, language, code, output]) => {
    if (!output) throw new Error(`This example shows no output:\n${code}`);
    return { language: language!, code: code!, output: valuesIn(output) };
  });
}

const valuesIn = (text: string): any[] =>
  [...text.matchAll(/^(?:data: )?([[{].*[\]}])$/gm)].map(([, json]) => JSON.parse(json!));

/** Gives the JSON values that an example prints. One that follows a stream is ended once it has printed enough. */
export async function runExample(
  { language, code, output }: ReturnType<typeof examplesIn>[number],
  env: NodeJS.ProcessEnv,
) {
  const [program, ...args] = language === 'js' ? [process.execPath, '--input-type=module', '-e'] : ['bash', '-ec'];
  const child = spawn(program!, [...args, code], {
    env,
    cwd: TESTS,
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let [printed, ended] = ['', false];
  child.stdout.setEncoding('utf8').on('data', (text) => (printed += text));
  child.on('close', () => (ended = true));
  try {
    await until(() => ended || (printed.endsWith('\n') && valuesIn(printed).length >= output.length), 100_000);
  } finally {
    if (child.exitCode === null) process.kill(-child.pid!);
  }
  return valuesIn(printed);
}
