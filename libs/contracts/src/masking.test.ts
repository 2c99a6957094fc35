import { expect, it } from 'vitest';
import { maskAddress, secretsIn } from './masking.ts';

it.each([
  ['https://dashscope.example/compatible-mode/v1', undefined],
  ['https://Blog.example:443/status/{key}.json?id={key}', undefined],
  ['https://hooks.example/services/T0123/B0456/aB3dE6', 'https://hooks.example/services/[secret]/[secret]/[secret]'],
  ['https://api.example/bot12:AAb-c/status/{key}', 'https://api.example/[secret]/status/{key}'],
  ['https://blog.example/averylonglowercasetoken/', 'https://blog.example/[secret]/'],
  [
    'https://blog.example/?id={key}&token=hush&bare&YWJj==',
    'https://blog.example/?id={key}&token=[secret]&[secret]&[secret]',
  ],
  ['https://me:pw@blog.example/hook#hush', 'https://[secret]@blog.example/hook#[secret]'],
])('shows %s as %s', (address, shown = address) => {
  expect(maskAddress(address)).toBe(shown);
});

it('knows a token by its encoded and its decoded spelling', () => {
  expect(secretsIn('https://blog.example/hook/1?token=ab%2Fcdef')).toEqual(['ab%2Fcdef', 'ab/cdef']);
});
