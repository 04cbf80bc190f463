/** Checks a transcript against the privacy rules in `gate.ts`, and returns what may be stored and shown. */
import { dirname, resolve } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { comparable, realPath } from '../files/paths.ts'
import {
  isPrivate,
  markOf,
  markPrivate,
  marksReader,
  type PrivateMark,
  wasMadeVisible,
} from '../files/private-marks.ts'
import { MIB } from '../files/read.ts'
import { checkoutAt } from '../git/repository.ts'
import type { Ancestry, ResolvedFolder } from '../store/rows.ts'
import type { SessionRecord } from '../store/sessions.ts'
import { saveDiscoveries } from '../store/workspaces.ts'
import { digestOf, isPartial } from '../work/digest.ts'
import { shortId } from '../work/ids.ts'
import { emptyTranscript, type Entry, type Header, type Transcript } from '../work/transcript.ts'
import type { Catalogue } from './catalogue.ts'
import { ancestryOf, hiddenSince, isFork, markFor, wasForkedFromPrivate, withoutInherited } from './forks.ts'
import type { Log, ReadExtent } from './log-source.ts'
import { versionsWrittenBy, writesIn } from './writes.ts'

/** A session's transcript without its hidden parts, and the record to store for the session. */
export interface ServableSession {
  transcript: Transcript
  record: SessionRecord
}

const SUBAGENT_BYTES_FOR_POINTER = MIB

const folderAt = async (cwd: string): Promise<ResolvedFolder> => ({ cwd, real: comparable(await realPath(cwd)) })

/** Returns the git worktree that the session moved into. DSH 0.2.1 logs only a folder, so we check the disk. */
async function worktreeOf({ header: { cwd }, folder }: Transcript): Promise<string | undefined> {
  if (!cwd || !folder || folder === cwd) return undefined
  const [home, there] = await Promise.all([cwd, folder].map(async (path) => checkoutAt(await realPath(path))))
  return there && there.commonDir === home?.commonDir && there.top !== home.top ? there.top : undefined
}

function folderOf(entry: Entry): string | undefined {
  if (entry.role === 'command') return entry.folder
  return entry.role === 'file' || entry.role === 'deliverable' ? dirname(entry.text) : undefined
}

/**
 * Returns the log's header if the header alone shows that the session is never shown. For example, it may belong to a
 * subagent or to an excluded folder. The caller must then not read the rest of the log.
 */
export async function headerIfUnserved(catalogue: Catalogue, log: Log): Promise<Header | undefined> {
  const header = await catalogue.source.directories().headerOf(log)
  const served = !header || (!header.origin && header.cwd && (await catalogue.workspaces.get(header.cwd)))
  return served ? undefined : header
}

/**
 * Prepares a transcript for quoting. It adds the worktree, and the subagents' edits from up to `maxBytes` of their
 * logs. It removes edits and commands in excluded folders, and history that a fork copied from a private session.
 */
export async function quotable(
  catalogue: Catalogue,
  read: Transcript,
  maxBytes = Infinity,
): Promise<Transcript & { ancestry: Ancestry; hiddenSince: number | null }> {
  const merged = (read.delegated && (await catalogue.source.directories().withSubagentEdits?.(read, maxBytes))) || read
  const entries = await entriesNotExcluded(catalogue, merged)
  const whole = { ...merged, entries, movedTo: read.movedTo ?? (await worktreeOf(read)) }
  const ancestry = await ancestryOf(read, catalogue.source.directories())
  const since = hiddenSince(ancestry, marksReader())
  // A fork may repeat its ancestors' text. Private ancestors are not listed, because their text has been removed.
  const forkedFrom = ancestry.ancestors.flatMap(({ id }) => (isPrivate(id) ? [] : id))
  return { ...(since === null ? whole : withoutInherited(whole, since)), forkedFrom, ancestry, hiddenSince: since }
}

/** Drops edits and commands in excluded folders. A chat that has any is hidden, but can still save its own notes. */
async function entriesNotExcluded(
  catalogue: Catalogue,
  { entries, header: { cwd = '' } }: Transcript,
): Promise<Entry[]> {
  if (catalogue.workspaces.exclude.length === 0) return entries
  const isExcluded = await catalogue.workspaces.excluder()
  const excluded = new Set<string | undefined>()
  for (const folder of new Set(entries.map(folderOf)))
    if (folder && isExcluded(await folderAt(resolve(cwd, folder)))) excluded.add(folder)
  return entries.filter((entry) => !excluded.has(folderOf(entry)))
}

/** Reads a log and checks it with `admit`. If `exclude` is set, all of the log is read to find every folder it used. */
export async function readAndAdmit(
  catalogue: Catalogue,
  log: Log,
  wanted: ReadExtent,
): Promise<ServableSession | undefined> {
  const extent = catalogue.workspaces.exclude.length > 0 ? 'whole' : wanted
  const unserved = await headerIfUnserved(catalogue, log)
  const transcript = unserved ? emptyTranscript(unserved) : await catalogue.source.read(log, extent)
  return transcript ? admit(catalogue, transcript, log, extent) : void catalogue.noteDeleted(log.id)
}

/**
 * Returns whether the session is private, and writes or updates its private mark, the file that hides it. The mark may
 * be missing if the session is a fork of a private one, or if it ran with `DSH_CONTINUITY=off` and the write failed.
 */
async function updateMark(catalogue: Catalogue, transcript: Transcript, ancestry: Ancestry): Promise<boolean> {
  const { id, origin } = transcript.header
  const startsPrivate = transcript.ranPrivately || wasForkedFromPrivate(ancestry, marksReader())
  if (!isPrivate(id) && (origin || !startsPrivate || wasMadeVisible(id))) return false
  const [mark, stored] = [markFor(transcript), markOf(id)]
  const isNew = (key: keyof PrivateMark): boolean => mark[key] != null && !isDeepStrictEqual(mark[key], stored[key])
  const knowsMore = isNew('ownPromptAt') || isNew('writes')
  if (!isPrivate(id) || knowsMore)
    await catalogue.faults.guard('private mark', () => markPrivate(id, { ...mark, markedAt: mark.createdAt }))
  return true
}

/** Returns undefined if the privacy gate forbids storing or showing the session. */
export async function admit(
  catalogue: Catalogue,
  read: Transcript,
  log: Log,
  extent: ReadExtent = 'whole',
): Promise<ServableSession | undefined> {
  const { id, cwd, origin, createdAt = 0 } = read.header
  const workspace = cwd ? await catalogue.workspaces.get(cwd) : undefined
  // With `exclude` set, every subagent's log is read, because any of them may have used an excluded folder.
  const budget = extent === 'whole' || catalogue.workspaces.exclude.length > 0 ? Infinity : SUBAGENT_BYTES_FOR_POINTER
  const transcript = await quotable(catalogue, read, budget)
  const { ancestry } = transcript
  if (await updateMark(catalogue, transcript, ancestry)) return void catalogue.noteDeleted(id)
  const visited = await Promise.all(transcript.visited.map(folderAt))
  if (!workspace || visited.some(await catalogue.workspaces.excluder())) {
    // The session used an excluded folder. Any text that we stored for it earlier must be erased too.
    catalogue.noteDeleted(id)
    const names = [shortId(id), ...(await versionsWrittenBy(transcript))]
    const hashes = names.map((name) => catalogue.hashUnderExclude(name))
    return void (await catalogue.store.write((sql) => saveDiscoveries(sql, hashes, true)))
  }
  const lineage = {
    ...ancestry,
    isFork: isFork(ancestry),
    visited,
    hiddenSince: transcript.hiddenSince,
    isPartial: isPartial(transcript) || (read.delegated === true && budget < Infinity),
  }
  const record = {
    id,
    workspace,
    createdAt,
    revision: log.revision,
    digest: digestOf(transcript),
    writes: origin ? [] : await writesIn(transcript),
    directory: catalogue.source.directories().directoryOf(workspace.cwd),
    cwd: origin ? null : workspace.cwd,
    lineage: !origin && (lineage.isFork || lineage.isPartial || visited.length > 0) ? lineage : undefined,
  }
  return (await catalogue.gate()).mayServe(record) ? { transcript, record } : undefined
}
