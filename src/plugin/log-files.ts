/**
 * The directories of DSH's JSONL store. It relies on `locate` giving `<root>/<workspace slug>/<encoded id>/<file>`,
 * which is checked before use. Files are only listed and statted here; reading them is the host's job.
 */
import { readdirSync, statSync } from 'node:fs'
import { basename, dirname, join, sep } from 'node:path'
import { revisionOf } from '../files/read.ts'
import { codeOf } from '../platform/errors.ts'
import { yieldIfDue } from '../platform/event-loop.ts'
import type { Log, LogDirectories } from '../sessions/log-source.ts'
import type { Header } from '../sessions/transcript.ts'
import type { Dsh } from './dsh.ts'
import type { Listing } from './listing.ts'
import { peekHeader } from './reader.ts'

const PROBE_ID = 'session-probe'
const LOG_NAME = /^session(?:\.v\d+)?\.jsonl(?:\.zstd)?$/
/** How many headers are read to learn whose a directory is. */
const SAMPLED_LOGS = 4

const decodeId = (name: string): string =>
  name.replace(/~([0-9A-F]{4})/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))

function foldersIn(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []))
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return []
    throw error
  }
}

function statLog(file: string, id: string): Log | undefined {
  const stats = statSync(file, { throwIfNoEntry: false })
  return stats && { id, file, revision: revisionOf(stats), modifiedAt: stats.mtimeMs, size: stats.size }
}

/** Newer hosts keep a file for each format, and `locate` may name one that is not written yet. */
function findLog(folder: string, fileName: string, id: string): Log | undefined {
  try {
    return (
      statLog(folder + sep + fileName, id) ??
      readdirSync(folder)
        .flatMap((name) => (LOG_NAME.test(name) && statLog(join(folder, name), id)) || [])
        .sort((a, b) => b.modifiedAt - a.modifiedAt)[0]
    )
  } catch {
    return undefined
  }
}

/** Undefined if the host keeps its logs some other way. */
export function logFiles(dsh: Dsh, listing: Listing): LogDirectories | undefined {
  const persistence = dsh.get('sessionPersistence')
  const locate = (cwd: string | undefined, id: string): unknown =>
    persistence?.locate?.({ id, cwd, createdAt: 0 })?.path
  const sample = locate(sep, PROBE_ID)
  if (typeof sample !== 'string' || basename(dirname(sample)) !== PROBE_ID) return undefined
  const [fileName, root] = [basename(sample), dirname(dirname(dirname(sample)))]
  const directoryOf = (cwd: string): string => dirname(dirname(locate(cwd, PROBE_ID) as string))
  if (directoryOf(join(sep, 'probe')) === directoryOf(sep)) return undefined

  const logIn = (folder: string, id: string): Log | undefined => findLog(folder, fileName, id)

  return {
    directoryOf,
    directories: async () => foldersIn(root).map((name) => join(root, name)),
    logOf: ({ id, cwd }: Header) => logIn(dirname(locate(cwd, id) as string), id),

    async logsOn(directory, signal) {
      const logs: Log[] = []
      for (const name of foldersIn(directory)) {
        const log = logIn(directory + sep + name, decodeId(name))
        if (log && logs.push(log) % 1000 === 0) await yieldIfDue(signal)
      }
      return { logs, stale: false }
    },

    async cwdsOn(directory, signal) {
      const names = foldersIn(directory).slice(0, SAMPLED_LOGS)
      const logs = names.flatMap((name) => logIn(join(directory, name), decodeId(name)) ?? [])
      const headers = await Promise.all(logs.map((log) => peekHeader(dsh, log, signal)))
      const cwds = [...new Set(headers.flatMap((header) => header?.cwd ?? []))]
      if (cwds.length > 0 || logs.length === 0) return cwds
      return (await listing.directories(signal)).filter((cwd) => directoryOf(cwd) === directory)
    },
  }
}
