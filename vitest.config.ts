/** The tests that need no browser. */
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'test/**/*.test.ts'],
    exclude: ['test/browser/**'],
    // Only a guard against hangs: speed is measured by the benchmark.
    testTimeout: 120_000,
  },
});
