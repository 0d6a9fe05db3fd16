import { defineConfig } from 'vitest/config';
import page from '../vitest.config.ts';

export default defineConfig({
  test: { ...page.test, include: ['tests/*.test.ts'], globalSetup: 'tests/harness/install.ts' },
});
