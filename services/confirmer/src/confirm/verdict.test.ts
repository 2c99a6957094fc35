import { expect, it } from 'vitest';
import { judge } from './verdict.ts';

it.each([
  ['https://blog.example/1', 'https://blog.example/1', 'https://blog.example/1'],
  ['javascript:void(0)', undefined, 'read_back:k'],
  ['/posts/1', undefined, 'read_back:k'],
])('takes only a web address for a run’s url: %s', (given, url, evidence_ref) => {
  const report = { channel_version: 1, content_sha256: 'c', parts: [{ key: 'k', payload: {}, sent_at: '' }] };
  const finding = {
    key: 'k',
    kind: 'proven',
    proof: 'read_back',
    url: given,
    record: { status: 200, body: '' },
  } as const;
  expect(judge(report, [finding], false)).toMatchObject({ action: 'accept', evidence_ref, facts: { url } });
});
