// Brings a fresh clone to where it can build and test. Runs on Node 20, with no dependencies.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join, relative } from 'node:path'
import { fileURLToPath } from 'node:url'

const root = fileURLToPath(new URL('..', import.meta.url))
export const tools = join(root, '.tools')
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
  const stamp = join(folder, 'node_modules', '.installed-from')
  const hash = createHash('sha256').update(readFileSync(lockFile)).digest('hex')
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === hash) return
  install()
  writeFileSync(stamp, hash)
}

export function setUpTools() {
  process.env.PATH = [nodeFolder(), join(root, 'node_modules', '.bin'), process.env.PATH].join(delimiter)
  installOnce(join(root, 'package-lock.json'), root, () => run('npm', ['ci', '--include=dev', '--loglevel=error']))
}

export function setUpDsh(host = join(tools, 'host'), pnpmFlags = []) {
  const pins = join(root, 'test', 'host-pins')
  installOnce(join(pins, 'pnpm-lock.yaml'), host, () => {
    console.error(`Installing DSH into ${relative(root, host)}`)
    // An interrupted run may have left a package half copied.
    rmSync(host, { recursive: true, force: true })
    cpSync(pins, host, { recursive: true })
    run('pnpm', ['install', '--frozen-lockfile', '--loglevel=error', ...pnpmFlags], host)
  })
}
