import { expect, it } from 'vitest';
import { readHtml } from './html.ts';

it('keeps struck and raised figures apart from their neighbours', () => {
  expect(readHtml('现价<del>199</del>99元，<s>8</s>6折，10<sup>3</sup>克').text).toBe(
    '现价~~199~~99元，~~8~~6折，10^(3)克',
  );
});
