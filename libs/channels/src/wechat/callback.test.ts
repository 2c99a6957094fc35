import fc from 'fast-check';
import { expect, it } from 'vitest';
import { callbackSignature, encryptCallback } from '@countersign/simulators';
import { readWechatCallback } from './callback.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const plain = { app_id: 'wx1', secret: 's', callback_token: 'token' };
const safe = { ...plain, encoding_aes_key: 'k'.repeat(43) };
const EVENT = '<xml><Event>PUBLISHJOBFINISH</Event><publish_id>7</publish_id><publish_status>0</publish_status></xml>';

const piece = fc.constantFrom(
  '<',
  '>',
  '</xml>',
  '<![CDATA[',
  ']]>',
  '&#0;',
  '&#xD800;',
  '\0',
  '😀',
  '<!DOCTYPE a [',
  '9',
);
const damaged = (text: string) =>
  fc
    .tuple(fc.nat(text.length), fc.nat(3), fc.string({ unit: piece, maxLength: 3 }))
    .map(([at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut));
const queryFor = (encrypted = '') => ({
  timestamp: '1',
  nonce: 'n',
  signature: callbackSignature('token', '1', 'n'),
  msg_signature: callbackSignature('token', '1', 'n', encrypted),
});

it('makes of a damaged callback either no event, or one that can be stored', () => {
  const kinds = new Set<string>();
  const property = fc.property(damaged(EVENT), (body) => {
    const reading = readWechatCallback({ method: 'POST', query: queryFor(), body }, plain);
    kinds.add(reading.kind);
    expect(JSON.stringify(reading)).not.toMatch(/\\u(0000|d[89a-f]..)/);
  });
  fc.assert(property, SEEDED);
  expect([...kinds]).toEqual(expect.arrayContaining(['event', 'ignored']));
});

it('takes no other event from a damaged envelope than the one that was signed', () => {
  const encrypted = encryptCallback(safe.encoding_aes_key, EVENT, safe.app_id, Buffer.alloc(16));
  const property = fc.property(damaged(`<xml><Encrypt>${encrypted}</Encrypt></xml>`), (body) => {
    const reading = readWechatCallback({ method: 'POST', query: queryFor(encrypted), body }, safe);
    expect(reading.kind === 'event' ? reading.event.id : reading.kind).toMatch(/^(publish:7:0|refused)$/);
  });
  fc.assert(property, SEEDED);
});

it('refuses deep nesting before it parses', () => {
  const reading = readWechatCallback({ method: 'POST', query: {}, body: '<a>'.repeat(30_000) }, safe);
  expect(reading).toMatchObject({ error: { message: expect.stringContaining('tags') } });
});
