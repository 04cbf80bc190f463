/**
 * Runs `git`. A repository's config can name commands for git to run, which would be unsafe. So callers must read only
 * objects and refs. They must never read the working tree (which runs filters), the index (fsmonitor), a patch
 * (textconv), a remote or a signature.
 */
import { dirname } from 'node:path'
import { promisify } from 'node:util'
import { MIB } from '../files/read.ts'
import { withTimeoutOrUndefined } from '../platform/deadlines.ts'

const DEFAULT_MS = 400
const SAFE_FLAGS = ['--no-pager', '--literal-pathspecs', '-c', 'core.fsmonitor=false', '-c', 'log.follow=false']
/** An empty list of allowed protocols overrides any config, so a partial clone cannot fetch missing objects. */
const SAFE_ENV = { GIT_ALLOW_PROTOCOL: '', GIT_NO_LAZY_FETCH: '1', GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0' }
/** These variables could send git to another repository. `GIT_CONFIG_*` is kept, as it may set `safe.directory`. */
const DROPPED_VARIABLE = /^GIT_(?!CONFIG_)/i

/**
 * Returns git's output, or undefined if git is missing or fails. Without a `signal`, it also gives up after
 * `DEFAULT_MS`. It rejects only when `signal` aborts.
 */
export async function git(folder: string, args: string[], signal?: AbortSignal): Promise<string | undefined> {
  if (!signal) return withTimeoutOrUndefined(DEFAULT_MS, undefined, (limited) => git(folder, args, limited))
  const inherited = Object.entries(process.env).filter(([name]) => !DROPPED_VARIABLE.test(name))
  const run = promisify(process.getBuiltinModule('node:child_process').execFile)
  try {
    const { stdout } = await run('git', ['-C', folder, ...SAFE_FLAGS, ...args], {
      env: { ...Object.fromEntries(inherited), ...SAFE_ENV },
      // Windows looks for `git` in the working directory first, so we must not run it from the repository.
      cwd: dirname(process.execPath),
      signal,
      killSignal: 'SIGKILL',
      maxBuffer: 16 * MIB,
      windowsHide: true,
    })
    return stdout
  } catch {
    return void signal.throwIfAborted()
  }
}

export const gitLog = (folder: string, args: string[], signal?: AbortSignal): Promise<string | undefined> =>
  git(folder, ['log', '--no-show-signature', '--no-color', '--encoding=UTF-8', ...args], signal)
