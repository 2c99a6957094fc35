import { expect, it } from 'vitest';
import { Pulse } from './pulse.ts';

it('names a step that hangs, until it ends', async () => {
  let now = 0;
  let finish = (): void => {};
  const pulse = new Pulse(() => now);
  const step = pulse.watch('relay', () => new Promise<void>((resolve) => (finish = resolve)));
  now = 60_000;
  expect(pulse.stuck()).toEqual([]);
  now = 200_000;
  expect(pulse.stuck()).toEqual(['relay']);
  finish();
  await step;
  expect(pulse.stuck()).toEqual([]);
});

it('names a loop that keeps throwing, but not one that throws now and then', () => {
  let now = 0;
  const pulse = new Pulse(() => now);
  for (; now <= 60_000; now += 2000) {
    pulse.noteFault('always');
    if (now % 20_000 === 0) pulse.noteFault('rarely');
  }
  expect(pulse.failing()).toEqual(['always']);
  now += 10_000;
  expect(pulse.failing()).toEqual([]);
});
