import { expect, it } from 'vitest';
import { echoesOf, hideSecrets, maskAddress, secretsIn, showAddress, unmaskAddress } from './masking.ts';
import { httpUrl } from './platform-fields.ts';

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

it.each([
  ['https://hush.m.hooks.example/in/hush?hush', 'https://*.hooks.example/[secret]'],
  ['https://hush.shop.com.cn:8443', 'https://*.shop.com.cn:8443/[secret]'],
  ['https://hush.shop.example./', 'https://*.shop.example./[secret]'],
  ['https://shop.com.cn/hush', 'https://shop.com.cn/[secret]'],
  ['http://me:hush@intranet/hush', 'http://intranet/[secret]'],
  ['http://192.0.2.5:8080/hush', 'http://192.0.2.5:8080/[secret]'],
])('shows only the site of %s to all but an admin who may change it', (address, shown) => {
  expect(showAddress(address, { roles: ['operator'] })).toBe(shown);
  expect(showAddress(address, { roles: ['admin'], scopes: ['read'] })).toBe(shown);
  expect(showAddress(address, { roles: ['admin'] })).toBe(maskAddress(address));
  expect(unmaskAddress(httpUrl.parse(shown), address)).toBe(address);
});

it('hides the host and the path that an error quotes', () => {
  const said = 'hush.hooks.example is offline: cannot GET /hush/42';
  expect(hideSecrets(said, echoesOf('https://hush.hooks.example/hush/{key}'))).toBe(
    '[secret] is offline: cannot GET [secret]42',
  );
});

it('knows a token by its encoded and its decoded spelling', () => {
  expect(secretsIn('https://blog.example/hook/1?token=ab%2Fcdef')).toEqual(['ab%2Fcdef', 'ab/cdef', 'ab\\/cdef']);
});
