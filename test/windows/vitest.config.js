import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  root: fileURLToPath(new URL('../..', import.meta.url)),
  test: {
    include: ['test/windows/*.test.js'],
    globalSetup: ['test/windows/support/install.js'],
    maxWorkers: 2,
    testTimeout: 240_000,
    hookTimeout: 120_000,
    env: { TZ: 'UTC' },
  },
})
