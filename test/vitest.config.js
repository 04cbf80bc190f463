import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'

const shared = { testTimeout: 120_000, hookTimeout: 120_000, env: { TZ: 'UTC' }, setupFiles: ['test/support/seed.js'] }

const onHost = (host, include) => ({
  test: {
    ...shared,
    name: host,
    include,
    env: { ...shared.env, TEST_HOST: host },
    globalSetup: ['test/support/install.js'],
  },
})

export default defineConfig({
  root: fileURLToPath(new URL('..', import.meta.url)),
  test: {
    maxWorkers: 3,
    projects: [
      {
        test: { ...shared, name: 'unit', include: ['test/**/*.test.js'], exclude: ['test/e2e/**', 'test/windows/**'] },
      },
      onHost('0.2.1', ['test/e2e/**/*.test.js']),
      // These test what the plugin does in another way on each host.
      onHost('rc.8', ['test/e2e/both-hosts/*.test.js']),
    ],
  },
})
