/**
 * Where DSH's JSONL store keeps its logs: `<root>/--<workspace slug>--/<escaped id>/session[.vN].jsonl[.zstd]`.
 * Checked against DSH 0.1.0-rc.8, and the store's README at 0.1.7. An upgrade leaves the older formats' files in place.
 */
import { statSync } from 'node:fs'
import { dirname, join, sep } from 'node:path'
import type { Log, LogDirectories, LogSource } from '../catalogue/log-source.ts'
import { namesInSync, revisionOf } from '../files/read.ts'
import { yieldIfDue } from '../platform/event-loop.ts'
import type { Header, Transcript } from '../work/transcript.ts'
import { readFile, readHeader } from './read.ts'
import { Subagents } from './subagents.ts'

const LAST_KNOWN_FORMAT = 4
const LOG_NAME = /^session(?:\.v([1-9]\d*))?\.jsonl(?:\.zstd)?$/
const MAX_SLUG_CHARS = 251
/** We read up to this many headers to learn which workspaces a log directory belongs to. */
const SAMPLED_LOGS = 4

const escapeName = (text: string): string =>
  text.replace(/[^\w.-]/g, (char) => `~${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`)

const unescapeName = (name: string): string =>
  name.replace(/~([0-9A-F]{4})/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))

const directoryName = (cwd: string): string =>
  `--${(escapeName(cwd.replace(/[/\\:]+/g, '-')).replace(/^-+/, '') || 'root').slice(0, MAX_SLUG_CHARS)}--`

/** The format number in a log's file name, or -1 if the file is not a log. */
function formatOf(name: string): number {
  const match = LOG_NAME.exec(name)
  return match ? Number(match[1] ?? 0) : -1
}

/** Finds the log with the highest format number. It never throws, so one bad folder cannot hide other sessions. */
function findLog(folder: string, id: string): Log | undefined {
  try {
    const name = namesInSync(folder).reduce((best, next) => (formatOf(next) > formatOf(best) ? next : best), '')
    if (!name) return undefined
    const path = join(folder, name)
    const stats = statSync(path)
    // DSH ignores an empty file too.
    if (!stats.isFile() || stats.size === 0) return undefined
    const file = { path, size: stats.size, known: formatOf(name) <= LAST_KNOWN_FORMAT }
    return { id, revision: `${name}:${revisionOf(stats)}`, modifiedAt: stats.mtimeMs, file }
  } catch {
    return undefined
  }
}

async function* findLogs(directory: string, signal?: AbortSignal): AsyncGenerator<Log> {
  for (const name of namesInSync(directory)) {
    const log = findLog(join(directory, name), unescapeName(name))
    if (log) yield log
    await yieldIfDue(signal)
  }
}

export class LogFiles implements LogDirectories {
  readonly root: string
  readonly #subagents = new Subagents()

  constructor(root: string) {
    this.root = root
  }

  /** Returns undefined unless the host's `locate` puts a log where this class expects it. */
  static locatedBy(locate: (header: Header) => unknown): LogFiles | undefined {
    const probe = { id: 'session probe', cwd: join(sep, 'a 目录', 'b'), createdAt: 0 }
    const path = locate(probe)
    if (typeof path !== 'string') return undefined
    const files = new LogFiles(dirname(dirname(dirname(path))))
    return files.folderOf(probe) === dirname(path) ? files : undefined
  }

  directoryOf(cwd: string): string {
    return join(this.root, directoryName(cwd))
  }

  async list(): Promise<string[]> {
    return namesInSync(this.root).flatMap((name) => (name.startsWith('--') ? join(this.root, name) : []))
  }

  async logsIn(directory: string, signal?: AbortSignal): Promise<{ logs: Log[]; stale: boolean }> {
    return { logs: await Array.fromAsync(findLogs(directory, signal)), stale: false }
  }

  async cwdsIn(directory: string): Promise<string[]> {
    const cwds: string[] = []
    for await (const log of findLogs(directory)) {
      const header = await this.headerOf(log).catch(() => undefined)
      if (header?.cwd && cwds.push(header.cwd) === SAMPLED_LOGS) break
    }
    return [...new Set(cwds)]
  }

  async withSubagentEdits(transcript: Transcript, maxBytes: number): Promise<Transcript> {
    const { logs } = await this.logsIn(this.directoryOf(transcript.header.cwd ?? ''))
    return this.#subagents.withEdits(transcript, logs, maxBytes)
  }

  logOf(header: Header): Log | undefined {
    return findLog(this.folderOf(header), header.id)
  }

  /** Also tries a log whose format we do not know, because the header row has had the same shape in every format. */
  async headerOf({ id, file }: Log): Promise<Header | undefined> {
    const reading = file && readHeader(file.path, id)
    return file?.known ? reading : reading?.catch(() => undefined)
  }

  folderOf({ id, cwd = '' }: Header): string {
    return join(this.directoryOf(cwd), escapeName(id))
  }
}

/** The logs under `root`, for a thread or process that cannot call DSH's services. */
export function logsUnder(root: string): LogSource {
  const files = new LogFiles(root)
  return {
    directories: () => files,
    unsaved: () => [],
    isInTurn: () => false,
    canRead: ({ file }) => file?.known === true,
    read: readFile,
  }
}
