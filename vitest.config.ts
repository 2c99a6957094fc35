import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [{ test: { name: 'unit', include: ['{cli,libs,services}/**/*.test.ts'], testTimeout: 30_000 } }],
  },
});
