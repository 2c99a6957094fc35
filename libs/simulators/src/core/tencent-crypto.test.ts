import { describe, expect, it } from 'vitest';
import { decrypt, encrypt, signature } from './tencent-crypto.ts';

describe('the published vectors', () => {
  it("match WeChat's", () => {
    expect(signature('AAAAA', '1714036504', '1514711492')).toBe('f464b24fc39322e44b38aa78f5edd27bd1441696');
    const message =
      '{"ToUserName":"gh_97417a04a28d","FromUserName":"o9AgO5Kd5ggOC-bXrbNODIiE3bGY","CreateTime":1714112445,"MsgType":"event","Event":"debug_demo","debug_str":"hello world"}';
    const encrypted = encrypt('A'.repeat(43), message, 'wxba5fad812f8e6fb9', Buffer.from('a8eedb185eb2fecf'));
    expect(signature('AAAAA', '1714112445', '415670741', encrypted)).toBe('046e02f8204d34f8ba5fa3b1db94908f3df2e9b3');
    expect(
      encrypt(
        'abcdefghijklmnopqrstuvwxyz0123456789ABCDEFG',
        '我是中文abcd123',
        'wxb11529c136998cb6',
        Buffer.from('aaaabbbbccccdddd'),
      ),
    ).toBe('jn1L23DB+6ELqJ+6bruv21Y6MD7KeIfP82D6gU39rmkgczbWwt5+3bnyg5K55bgVtVzd832WzZGMhkP72vVOfg==');
  });

  it("match WeCom's", () => {
    const echo = 'P9nAzCzyDtyTWESHep1vC5X9xho/qYX3Zpb4yKa9SKld1DsH3Iyt3tP3zNdtp+4RPcs8TgAE7OaBO+FZXvnaqQ==';
    expect(signature('QDG6eK', '1409659589', '263014780', echo)).toBe('5c45ff5e21c57e6ad56bac8758b79b1d9ac89fd3');
    expect(decrypt('jWmYm7qr5nMoAUwZRjGtBxmz3KA1tkAj3ykkR6q2B2C', echo)).toEqual({
      message: '1616140317555161061',
      receiveId: 'wx5823bf96d3bd56c7',
    });
  });
});
