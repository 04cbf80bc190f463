/**
 * What only the `git` program can tell. A repository's config can name commands for git to run, so the calls here read
 * objects and nothing else: never the working tree (filters), the index (fsmonitor), a remote or a signature.
 */
import { createHash } from 'node:crypto'
import { dirname } from 'node:path'
import { promisify } from 'node:util'
import { codeOf } from '../platform/errors.ts'
import { entryAt, type Reflog } from './reflog.ts'

const SAFE_FLAGS = ['--no-pager', '--literal-pathspecs', '-c', 'core.fsmonitor=false', '-c', 'log.follow=false']
/** An empty list of protocols outranks any config, and stops a partial clone from fetching what it lacks. */
const SAFE_ENV = { GIT_ALLOW_PROTOCOL: '', GIT_NO_LAZY_FETCH: '1', GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0' }
const RAW_CHANGE = /^:.* ([0-9a-f]{40,64}) [A-Z]+\t/

/** '' if git is not installed, or refuses, as it does before the first commit. It rejects only when `signal` aborts. */
async function git(folder: string, args: string[], signal: AbortSignal): Promise<string> {
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_/i.test(name))
  const env = { ...Object.fromEntries(inherited), ...SAFE_ENV }
  // Windows looks for a program in the working directory first, so that must not be the repository.
  const options = { env, signal, cwd: dirname(process.execPath), killSignal: 'SIGKILL' as const, windowsHide: true }
  const run = promisify(process.getBuiltinModule('node:child_process').execFile)
  try {
    return (await run('git', ['-C', folder, ...SAFE_FLAGS, ...args], options)).stdout
  } catch (error) {
    if (codeOf(error) === 'ABORT_ERR') throw error
    return ''
  }
}

/** How many commits HEAD has that it did not have at `time`. */
export async function commitsSince(reflog: Reflog, time: number, signal: AbortSignal): Promise<number> {
  const { entries, checkout } = reflog
  const then = entryAt(reflog, time)
  if (then && then.commit === entries.at(-1)!.commit) return 0
  const later = entries.slice(entries.indexOf(then!) + 1)
  if (then && later.every(({ isCommit }) => isCommit)) return later.length
  const range = then ? `^${then.commit}` : `--max-age=${Math.ceil(time / 1000)}`
  return Number(await git(checkout.top, ['rev-list', '--count', range, 'HEAD', '--'], signal))
}

/** The ids that git could have for these bytes: in either hash, and as they are or with the line ends that Windows adds. */
function blobIds(data: Buffer): string[] {
  const spellings = [data, Buffer.from(data.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')]
  return spellings.flatMap((each) =>
    ['sha1', 'sha256'].map((hash) => createHash(hash).update(`blob ${each.length}\0`).update(each).digest('hex')),
  )
}

/** When each file was last committed, by its path in `folder`. One that is untracked or modified is left out. */
export async function commitDates(
  folder: string,
  paths: readonly string[],
  read: (path: string) => Promise<Buffer>,
  signal: AbortSignal,
): Promise<Map<string, number>> {
  const unmodified = new Map<string, string>()
  const tree = await git(folder, ['ls-tree', '-z', 'HEAD', '--', ...paths], signal)
  for (const [, blob, path] of tree.matchAll(/ blob (\w+)\t([^\0]+)/g)) {
    if (blobIds(await read(path!)).includes(blob!)) unmodified.set(path!, blob!)
  }
  if (unmodified.size === 0) return new Map()

  // For one file, git can stop at the first commit that it finds.
  const flags = [
    '--no-show-signature',
    '--no-renames',
    '--no-color',
    '--no-abbrev',
    '--raw',
    '--root',
    '-c',
    '--format=%ct',
  ]
  const log = await git(
    folder,
    ['log', ...flags, `-${unmodified.size === 1 ? 1 : 500}`, 'HEAD', '--', ...unmodified.keys()],
    signal,
  )
  const dates = new Map<string | undefined, number>()
  let time = 0
  for (const line of log.split('\n')) {
    const blob = RAW_CHANGE.exec(line)?.[1]
    if (/^\d+$/.test(line)) time = Number(line) * 1000
    else if (!dates.has(blob)) dates.set(blob, time)
  }
  // A file that the log did not reach is at least as old as its last commit.
  return new Map(log ? Array.from(unmodified, ([path, blob]) => [path, dates.get(blob) ?? time]) : [])
}
