import { defineConfig } from 'vitest/config';

/** These need Chromium, so `npm test` leaves them to `npm run test:browser`. */
export default defineConfig({
  test: {
    root: import.meta.dirname,
    include: ['*.check.ts'],
    testTimeout: 240_000,
    hookTimeout: 240_000,
    fileParallelism: false,
  },
});
