import { defineConfig } from 'vitest/config';

/** These need `jaeger-all-in-one` and `prometheus` on the PATH, so `npm test` leaves them to `.ci/run`. */
export default defineConfig({
  test: { root: import.meta.dirname, include: ['*.check.ts'], testTimeout: 120_000, hookTimeout: 180_000 },
});
