import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'

const shared = { testTimeout: 120_000, hookTimeout: 120_000, env: { TZ: 'UTC' }, setupFiles: ['test/support/seed.js'] }

export default defineConfig({
  root: fileURLToPath(new URL('..', import.meta.url)),
  test: {
    maxWorkers: 3,
    projects: [
      {
        test: { ...shared, name: 'unit', include: ['test/**/*.test.js'], exclude: ['test/e2e/**', 'test/windows/**'] },
      },
      { test: { ...shared, name: 'e2e', include: ['test/e2e/*.test.js'], globalSetup: ['test/support/install.js'] } },
    ],
  },
})
