// The entry of every npm script: set up, then run the task on a Node that is recent enough.
import { requireWine, setUpWindows } from './setup-windows.js'
import { run, setUpDsh, setUpTools, setUpWheel } from './setup.js'

const [task, ...args] = process.argv.slice(2)

function withDsh(command, ...fixed) {
  setUpDsh()
  run('node', ['scripts/build.js'])
  run(command, [...fixed, ...args])
}

function withBothHosts(...command) {
  setUpWheel()
  withDsh(...command)
}

const tasks = {
  build: () => run('node', ['scripts/build.js']),
  test: () => withBothHosts('vitest', 'run', '--config', 'test/vitest.config.js'),
  'test:windows'() {
    setUpWindows()
    withDsh('vitest', 'run', '--config', 'test/windows/vitest.config.js')
  },
  demo: () => withDsh('node', 'scripts/demo.js'),
  bench: () => withBothHosts('node', 'test/bench/index.js'),
  screenshot: () => withBothHosts('node', 'scripts/screenshot.js'),
  format: () => run('prettier', ['--write', '--log-level=warn', '.']),
  check() {
    run('node', ['scripts/build.js', '--check'])
    run('tsc', [])
    run('oxlint', ['--deny-warnings'])
    run('prettier', ['--check', '.'])
  },
}

// Before any set-up, which would be wasted.
if (task === 'test:windows') requireWine()
setUpTools()
tasks[task]()
