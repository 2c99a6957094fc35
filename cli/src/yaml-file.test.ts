import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { readYaml, readYamlFile } from './yaml-file.ts';

it.each(['\n', '\r\n', '\r'])('reads lines that end in %j', (end) => {
  expect(readYaml(['# note', 'a: ${A}', 'b: |', '  text', ''].join(end), { A: 'x' })).toEqual({ a: 'x', b: 'text\n' });
});

it.each([
  ['a:\n\tb: 1', 'not tabs'],
  ['```yaml\na: 1\n```', 'Markdown fence'],
  ['a: 1\n---\nb: 1', 'one document'],
  ['a:\u00A01\nb: 1', 'no-break'],
  ['a: 1\nb：1', 'full-width colon'],
  ['cron: */5 * * * *', 'in quotes'],
  ['cron: @daily', 'in quotes'],
  ['title: {{ date }}', 'in quotes'],
  ['title: {{ date }} 早报', 'in quotes'],
  ['id: a\ntemplate: **早报**', /line 2 .* in quotes/],
])('names what is wrong with %j', (text, cause) => {
  expect(() => readYaml(text, {})).toThrow(cause);
});

it('follows anchors and merges', () => {
  expect(readYaml('a: &a { 1: x }\nb: { <<: *a, c: 2 }', {})).toEqual({ a: { 1: 'x' }, b: { 1: 'x', c: 2 } });
});

it('names every variable that is not set, each once', () => {
  expect(() => readYaml('a: ${A} ${B}\nb: [x, "${C}${A}"]', { B: 'x' })).toThrow('uses ${A}, ${C}.');
});

it('reads UTF-8 with a byte order mark, and garbles no other encoding', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'countersign-yaml-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'a.yaml');
  writeFileSync(file, '\uFEFFkeyword: 周报');
  expect(await readYamlFile(file)).toEqual({ keyword: '周报' });
  writeFileSync(file, 'keyword: \xd6\xdc\xb1\xa8', 'latin1');
  await expect(readYamlFile(file)).rejects.toThrow('Save it as UTF-8');
});

it.each(['*hunter2', '!hunter2'])('refuses the unquoted value %s without showing it', (secret) => {
  expect(() => readYaml(`secret: ${secret}`, {})).toThrow(/^(?!.*hunter2)The YAML .*quote/i);
});
