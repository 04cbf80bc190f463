/** Finds handoff files, and reads which sessions each one names. A pointer gives a file's path, never its text. */
import { dirname, join } from 'node:path'
import type { HandoffGate } from '../../catalogue/handoff-gate.ts'
import { findFiles } from '../../files/find.ts'
import { realPath } from '../../files/paths.ts'
import { type FoundFile, readTextStart, statFile } from '../../files/read.ts'
import { HANDOFF_TEXT } from '../../messages/handoff.ts'
import { causeOf, type Phrase, Refusal } from '../../messages/phrase.ts'
import { relativeTo } from '../../work/publishable.ts'
import { HANDOFF, MAX_HANDOFF_BYTES, type Signature, signatureOf, sourcesIn } from './write.ts'

const START_BYTES = 16 * 1024
const SHORT_ID = /(?<![0-9a-z])[0-9a-f]{8}(?![0-9a-z])/g
/** Matches a line such as `Session: <id>`, which says which session the file is about. Ids in sentences are ignored. */
const SESSION_FIELD = /^[-*>#"\t ]*(?:from )?(?:session|会话)[ _-]?(?:id)?[*"'`:： ]{0,8}[\w-]{8,60}[*"'`,.\t ]*$/gim

export interface HandoffFile extends FoundFile {
  /** Set if this plugin wrote the file. */
  signature?: Signature | undefined
  /** Every word in the file's name or in a `Session:` line that could be a session's short id. */
  ids: string[]
  /** Set if the file's path came from a chat's log, and not from the setting `handoffPaths`. */
  isUnlisted?: true
}

/** Returns a list of one file. The list is empty if the file is blank, or if it has the text of a hidden chat. */
async function readHandoff(file: FoundFile, gate: HandoffGate, problems: Phrase[]): Promise<HandoffFile[]> {
  const leftOut = (why: Phrase): never[] => (problems.push(why), [])
  if (gate.wasWrittenByHidden(file)) return leftOut(HANDOFF_TEXT.byPrivateChat(file.path))
  try {
    const text = readTextStart(file, START_BYTES)
    const signature = signatureOf(text)
    // Older sections come below the newest one, so we must check the whole of a file that we wrote.
    const why = await gate.whyLeftOut(file.path, sourcesIn(signature ? readTextStart(file, MAX_HANDOFF_BYTES) : text))
    if (why) return leftOut(why)
    const ids = [file.path, ...(text.match(SESSION_FIELD) ?? [])].join(' ').toLowerCase().match(SHORT_ID) ?? []
    return text.trim() || file.stats.size > START_BYTES ? [{ ...file, ids, signature }] : []
  } catch (error) {
    problems.push(causeOf(error))
    // A file that we cannot decode is still returned. The pointer gives only its path, and the agent may read it.
    return error instanceof Refusal ? [{ ...file, ids: [] }] : []
  }
}

export interface HandoffFiles {
  /** One list for each entry of `handoffPaths`. */
  byEntry: HandoffFile[][]
  /** The reasons why files were skipped. */
  problems: Phrase[]
}

export async function findHandoffs(
  root: string,
  patterns: readonly string[],
  gate: HandoffGate,
): Promise<HandoffFiles> {
  const problems: Phrase[] = []
  const byEntry: HandoffFile[][] = []
  for (const files of await findFiles(root, patterns, gate.isExcluded, problems))
    byEntry.push((await Promise.all(files.map((file) => readHandoff(file, gate, problems)))).flat())
  return { byEntry, problems }
}

/** Reads the handoff at an absolute path. If the file is inside `root`, the result has its relative path. */
export async function handoffAt(root: string, path: string, gate: HandoffGate): Promise<HandoffFile[]> {
  const [real, stats] = await Promise.all([realPath(path), statFile(path).catch(() => undefined)])
  if (!stats || (await gate.isExcluded(dirname(path))) || (await gate.isExcluded(dirname(real)))) return []
  const files = await readHandoff({ path: relativeTo(root, path), real, stats }, gate, [])
  return files.map((file) => ({ ...file, isUnlisted: true }))
}

/** Returns the short ids of the sessions that the workspace's `.dsh/handoff.md` was made from. */
export async function handoffSourcesIn(root: string): Promise<string[]> {
  const path = join(root, HANDOFF)
  const stats = await statFile(path)
  return stats ? sourcesIn(readTextStart({ path, real: path, stats }, MAX_HANDOFF_BYTES)) : []
}
