// The two real versions of DSH that the tests run.
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { Web021 } from './web-0.2.1.js'
import { WebRc8 } from './web-rc.8.js'

const inProject = (...path) => join(fileURLToPath(new URL('../..', import.meta.url)), ...path)
const system = { darwin: 'macos', win32: 'win' }[process.platform] ?? process.platform
const wheelProgram = `deepseek-harness-sdk-runtime-${system}-${process.arch}`

export const V021 = {
  name: '0.2.1',
  logFormat: 4,
  /** With these fields, a session that is made by hand is in this host's format. */
  logHeader: { version: 4, isSeeded: false },
  command: [inProject('.tools/wheel/deepseek_harness_runtime/runtime', wheelProgram)],
  webNodeArgs: ['--require', inProject('test/host-pins/wheel-web.cjs')],
  Web: Web021,
}

export const RC8 = {
  name: 'rc.8',
  logFormat: 0,
  logHeader: { version: 0 },
  command: [process.execPath, inProject('.tools/host/node_modules/@deepseek-ai/dsh/lib/bin.js')],
  webNodeArgs: [],
  Web: WebRc8,
}

export const hostNamed = (name = V021.name) => [V021, RC8].find((host) => host.name === name)

/** The host that this test file is running on. `test/vitest.config.js` says which files run on both. */
export const HOST = hostNamed(process.env.TEST_HOST)
