// Brings a fresh clone to where it can build and test. Runs on Node 20, with no dependencies.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join, relative } from 'node:path'
import { fileURLToPath } from 'node:url'

const root = fileURLToPath(new URL('..', import.meta.url))
export const tools = join(root, '.tools')
const pins = join(root, 'test', 'host-pins')
const windows = process.platform === 'win32'

/** Runs a program, and exits as it did if it fails. */
export function run(command, args, cwd = root) {
  const { status, error } = spawnSync(command, args, { cwd, stdio: 'inherit', shell: windows })
  if (error) console.error(`Could not run ${command}: ${error.message}`)
  if (status !== 0) process.exit(status ?? 1)
}

export const isInstalled = (command) => spawnSync(command, ['--version']).status === 0

export function stop(message) {
  console.error(message)
  process.exit(1)
}

export const fetchFromCondaForge = (prefix, ...args) =>
  run('micromamba', ['create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', ...args])

/** The folder of a Node that DSH runs on. NODE_MAJOR asks for one release line. */
function nodeFolder() {
  const [major, minor] = process.versions.node.split('.').map(Number)
  const wanted = Number(process.env.NODE_MAJOR) || undefined
  const recent = major > 22 || (major === 22 && minor >= 19)
  if (recent && (wanted ?? major) === major) return dirname(process.execPath)

  const prefix = join(tools, `node-${wanted ?? 24}`)
  const folder = windows ? prefix : join(prefix, 'bin')
  if (existsSync(join(folder, windows ? 'node.exe' : 'node'))) return folder
  if (!isInstalled('micromamba')) {
    stop(
      `This needs Node ${wanted ?? '22.19 or later'}, and found ${process.version}.\n` +
        'Install it from https://nodejs.org, or install micromamba and this script will fetch one into .tools/.',
    )
  }
  console.error(`Fetching Node ${wanted ?? 24} from conda-forge into .tools/`)
  fetchFromCondaForge(prefix, `nodejs=${wanted ?? 24}`)
  return folder
}

/** Runs `install` unless `folder` already holds what `lockFile` describes. */
function installOnce(lockFile, folder, install) {
  const stamp = join(folder, '.installed-from')
  const hash = createHash('sha256').update(readFileSync(lockFile)).digest('hex')
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === hash) return
  install()
  writeFileSync(stamp, hash)
}

export function setUpTools() {
  process.env.PATH = [nodeFolder(), join(root, 'node_modules', '.bin'), process.env.PATH].join(delimiter)
  installOnce(join(root, 'package-lock.json'), join(root, 'node_modules'), () =>
    run('npm', ['ci', '--include=dev', '--loglevel=error']),
  )
}

/** Installs DSH 0.1.0-rc.8 from npm. */
export function setUpDsh(host = join(tools, 'host'), pnpmFlags = []) {
  installOnce(join(pins, 'pnpm-lock.yaml'), join(host, 'node_modules'), () => {
    console.error(`Installing DSH 0.1.0-rc.8 into ${relative(root, host)}`)
    // An interrupted run may have left a package half copied.
    rmSync(host, { recursive: true, force: true })
    cpSync(pins, host, { recursive: true })
    run('pnpm', ['install', '--frozen-lockfile', '--loglevel=error', ...pnpmFlags], host)
  })
}

/** On Linux, DSH 0.2.1 runs every shell command in bubblewrap. */
function setUpBubblewrap() {
  const prefix = join(tools, 'bubblewrap')
  process.env.PATH += delimiter + join(prefix, 'bin')
  if (process.platform !== 'linux' || isInstalled('bwrap')) return
  if (!isInstalled('micromamba'))
    stop('DSH 0.2.1 needs bubblewrap. Install it, or install micromamba to have it fetched.')
  console.error('Fetching bubblewrap from conda-forge into .tools/')
  fetchFromCondaForge(prefix, 'bubblewrap')
}

/** Installs DSH 0.2.1-rc.2, which DeepSeek publishes as a Python wheel. */
export function setUpWheel() {
  const [requirements, folder] = [join(pins, 'wheel.txt'), join(tools, 'wheel')]
  installOnce(requirements, folder, () => {
    const python = windows ? 'python' : 'python3'
    if (spawnSync(python, ['-m', 'pip', '--version']).status !== 0)
      stop(`DSH 0.2.1 comes as a wheel, so this needs ${python} with pip. Install them.`)
    console.error(`Installing DSH 0.2.1-rc.2 into ${relative(root, folder)}`)
    rmSync(folder, { recursive: true, force: true })
    run(python, ['-m', 'pip', 'install', '-q', '--no-deps', '--require-hashes', '-t', folder, '-r', requirements])
  })
  setUpBubblewrap()
}
