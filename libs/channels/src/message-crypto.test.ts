import { describe, expect, it } from 'vitest';
import { decryptMessage, isMessageSignature } from './message-crypto.ts';

// The vectors are those of WeChat's and WeCom's documentation, and one of WxJava's tests.
describe('WeChat', () => {
  const key = { encodingAesKey: 'A'.repeat(43), receiverId: 'wxba5fad812f8e6fb9' };
  const encrypted =
    '+qdx1OKCy+5JPCBFWw70tm0fJGb2Jmeia4FCB7kao+/Q5c/ohsOzQHi8khUOb05JCpj0JB4RvQMkUyus8TPxLKJGQqcvZqzDpVzazhZv6JsXUnnR8XGT740XgXZUXQ7vJVnAG+tE8NUd4yFyjPy7GgiaviNrlCTj+l5kdfMuFUPpRSrfMZuMcp3Fn2Pede2IuQrKEYwKSqFIZoNqJ4M8EajAsjLY2km32IIjdf8YL/P50F7mStwntrA2cPDrM1kb6mOcfBgRtWygb3VIYnSeOBrebufAlr7F9mFUPAJGj04=';
  const message =
    '{"ToUserName":"gh_97417a04a28d","FromUserName":"o9AgO5Kd5ggOC-bXrbNODIiE3bGY","CreateTime":1714112445,"MsgType":"event","Event":"debug_demo","debug_str":"hello world"}';

  it('checks signatures', () => {
    expect(isMessageSignature('f464b24fc39322e44b38aa78f5edd27bd1441696', 'AAAAA', '1714036504', '1514711492')).toBe(
      true,
    );
    expect(
      isMessageSignature('046e02f8204d34f8ba5fa3b1db94908f3df2e9b3', 'AAAAA', '1714112445', '415670741', encrypted),
    ).toBe(true);
  });

  it('decrypts with a pad longer than an AES block', () => {
    expect(decryptMessage(encrypted, key)).toBe(message);
  });

  it('counts bytes, and takes a key whose spare bits are set', () => {
    const other = { encodingAesKey: 'abcdefghijklmnopqrstuvwxyz0123456789ABCDEFG', receiverId: 'wxb11529c136998cb6' };
    expect(
      decryptMessage('jn1L23DB+6ELqJ+6bruv21Y6MD7KeIfP82D6gU39rmkgczbWwt5+3bnyg5K55bgVtVzd832WzZGMhkP72vVOfg==', other),
    ).toBe('我是中文abcd123');
  });

  it('reads nothing under another key, for another account, or from a cut message', () => {
    expect(decryptMessage(encrypted, { ...key, encodingAesKey: 'B'.repeat(43) })).toBeUndefined();
    expect(decryptMessage(encrypted, { ...key, receiverId: 'wx0000000000000000' })).toBeUndefined();
    for (const length of [0, 10, 64, 101]) expect(decryptMessage(encrypted.slice(0, length), key)).toBeUndefined();
  });

  it.each([undefined, '', 'f464', '0'.repeat(40), '测'.repeat(40)])('refuses the signature %s', (signature) => {
    expect(isMessageSignature(signature, 'AAAAA', '1714036504', '1514711492')).toBe(false);
  });
});

describe('WeCom', () => {
  const key = { encodingAesKey: 'jWmYm7qr5nMoAUwZRjGtBxmz3KA1tkAj3ykkR6q2B2C', receiverId: 'wx5823bf96d3bd56c7' };

  it('reads the test of an address', () => {
    const echo = 'P9nAzCzyDtyTWESHep1vC5X9xho/qYX3Zpb4yKa9SKld1DsH3Iyt3tP3zNdtp+4RPcs8TgAE7OaBO+FZXvnaqQ==';
    expect(
      isMessageSignature('5c45ff5e21c57e6ad56bac8758b79b1d9ac89fd3', 'QDG6eK', '1409659589', '263014780', echo),
    ).toBe(true);
    expect(decryptMessage(echo, key)).toBe('1616140317555161061');
  });

  it('reads a message', () => {
    const encrypted =
      'RypEvHKD8QQKFhvQ6QleEB4J58tiPdvo+rtK1I9qca6aM/wvqnLSV5zEPeusUiX5L5X/0lWfrf0QADHHhGd3QczcdCUpj911L3vg3W/sYYvuJTs3TUUkSUXxaccAS0qhxchrRYt66wiSpGLYL42aM6A8dTT+6k4aSknmPj48kzJs8qLjvd4Xgpue06DOdnLxAUHzM6+kDZ+HMZfJYuR+LtwGc2hgf5gsijff0ekUNXZiqATP7PF5mZxZ3Izoun1s4zG4LUMnvw2r+KqCKIw+3IQH03v+BCA9nMELNqbSf6tiWSrXJB3LAVGUcallcrw8V2t9EL4EhzJWrQUax5wLVMNS0+rUPA3k22Ncx4XXZS9o0MBH27Bo6BpNelZpS+/uh9KsNlY6bHCmJU9p8g7m3fVKn28H3KDYA5Pl/T8Z1ptDAVe0lXdQ2YoyyH2uyPIGHBZZIs2pDBS8R07+qN+E7Q==';
    expect(
      isMessageSignature('477715d11cdb4164915debcba66cb864d751f3e6', 'QDG6eK', '1409659813', '1372623149', encrypted),
    ).toBe(true);
    expect(decryptMessage(encrypted, key)).toContain('<MsgId>4561255354251345929</MsgId>');
  });
});
