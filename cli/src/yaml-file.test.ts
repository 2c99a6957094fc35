import { expect, it } from 'vitest';
import { readYaml } from './yaml-file.ts';

it.each(['\n', '\r\n', '\r'])('reads lines that end in %j', (end) => {
  expect(readYaml(['# note', 'a: ${A}', 'b: |', '  text', ''].join(end), { A: 'x' })).toEqual({ a: 'x', b: 'text\n' });
});

it.each([
  ['a:\n\tb: 1', 'not tabs'],
  ['```yaml\na: 1\n```', 'Markdown fence'],
  ['a: 1\n---\nb: 1', 'one document'],
  ['a:\u00A01\nb: 1', 'no-break'],
  ['a: 1\nb：1', 'full-width colon'],
])('names what is wrong with %j', (text, cause) => {
  expect(() => readYaml(text, {})).toThrow(cause);
});

it('names every variable that is not set, each once', () => {
  expect(() => readYaml('a: ${A} ${B}\nb: [x, "${C}${A}"]', { B: 'x' })).toThrow('uses ${A}, ${C}.');
});
