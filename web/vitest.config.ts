import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'tests/**/*.test.ts'],
    // Each file of browser tests has a server and a browser of its own.
    maxWorkers: 2,
    // Each step has a limit of its own. On a busy machine, a whole game of them takes minutes.
    testTimeout: 300_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000 } },
  },
});
