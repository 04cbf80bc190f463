/** A digest is what we store of a session for pointers: a few facts and the essential entries, all redacted. */
import { createHash } from 'node:crypto'
import { clipWords } from '../text/budget.ts'
import { sentencesOf } from '../text/prose.ts'
import { oneLine } from '../text/quote.ts'
import type { InDoubt } from '../text/redact.ts'
import { type Done, listsIn, withResults } from './done.ts'
import { essentialsOf } from './essentials.ts'
import { publishableLine } from './publishable.ts'
import { ticketsOf } from './tickets.ts'
import { type Entry, hasRole, isOwnersTurn, type PointedTo, type Transcript } from './transcript.ts'
import { isEdit, isRequest, type Turn, turnsOf } from './turns.ts'
import { saysToContinue } from './word-lists.ts'

const TITLE_BYTES = 200
const MAX_RECALLED = 3
const FORK_SUFFIX = / ?[(（]\d\d?[)）]$/

export interface Digest {
  id: string
  cwd: string
  createdAt: number
  title: string
  /** True if the user typed the title. */
  isRenamed: boolean
  /** When the DSH user last sent a prompt. Sessions are ordered by this time. */
  promptAt: number
  /** The time of the last prompt, answer or tool call. Only turns that serve the DSH user's prompts are included. */
  activeAt: number
  entries: Entry[]
  done: Done
  /** For each todo list, the keys (short hashes, see `done.ts`) of its items. */
  lists: string[][]
  tickets: string[]
  pointedTo?: PointedTo | undefined
  /** The short ids of the sessions that this one read before it began to edit files, in order. */
  recalled: string[]
  /** Set if the session is one finished request. All runs of a repeating task, such as a nightly report, share it. */
  repeatKey?: string | undefined
  movedTo?: string | undefined
  forkedFrom?: string[] | undefined
  /** A hash of all the session's entries, so that the digest changes whenever one of them does. */
  hash: string
}

const hashOf = (texts: readonly string[]): string =>
  texts.reduce((hash, text) => hash.update(text), createHash('sha1')).digest('base64')

/**
 * When DSH cannot make a title, it uses the start of the first prompt. That may end inside a word, or inside a secret
 * that redaction then cannot recognize. In both cases we make the title from the redacted prompt.
 */
function titleOf({ title = '', isRenamed }: Transcript, turns: readonly Turn[]): string {
  const [stem, prompt] = [oneLine(title).replace(FORK_SUFFIX, ''), oneLine(turns[0]!.prompt.text)]
  const cutsWord =
    !isRenamed && prompt.startsWith(stem) && /^\w\w$/.test(prompt.slice(stem.length - 1, stem.length + 1))
  const [beforeSecret = '', rest] = prompt.split('[redacted]')
  const cutsSecret = rest !== undefined && stem.startsWith(beforeSecret) && !prompt.startsWith(stem)
  if (stem && !cutsWord && !cutsSecret) return publishableLine(title).replace(/\*\*|`|^#+ /g, '')
  const [first] = sentencesOf((turns.find(isRequest) ?? turns[0]!).prompt.text)
  return clipWords(first?.text ?? '', TITLE_BYTES)
}

/** If this many sessions had the same prompt, they are runs of a repeating task. */
export const REPEATED_RUNS = 3

/**
 * Hashes the prompt and the names of the edited files. The same prompt with other files is a different task. Dates are
 * left out, because a repeating task may have one in its prompt and in its report's name.
 */
function repeatKeyOf([turn, second]: readonly Turn[], entries: readonly Entry[]): string | undefined {
  const { text } = turn!.prompt
  if (second || !isRequest(turn!) || saysToContinue(text) || turn!.end?.ending !== 'completed') return undefined
  const files = entries.filter(hasRole('file')).map((file) => file.text.replace(/\d/g, ''))
  return hashOf([text.replace(/\d+[-/:.年月]\d[\d-/:.月日T]*/g, ''), ...new Set(files.sort())]).slice(0, 12)
}

/**
 * Returns the short ids of the sessions that this chat read before its first edits. Reads in later turns are ignored:
 * by then the chat has a task of its own, and only looks something up.
 */
function recalledIn(entries: readonly Entry[]): string[] {
  const firstEdit = entries.findIndex(isEdit)
  const nextPrompt = entries.findIndex((entry, index) => index > firstEdit && entry.role === 'user')
  const opening = firstEdit < 0 ? [] : entries.slice(0, nextPrompt < 0 ? undefined : nextPrompt)
  const reads = opening.slice(0, opening.findLastIndex(isEdit)).filter(hasRole('recall'))
  return [...new Set(reads.map(({ text }) => text))].slice(0, MAX_RECALLED)
}

/** If the log stops in the middle of a turn, returns entries for the unfinished commands and for the turn's end. */
function openEndOf(transcript: Transcript, at: number): Entry[] {
  if (transcript.phase !== 'running' || !isOwnersTurn(transcript)) return []
  const commands = Object.values(transcript.openCalls)
    .filter((call) => 'folder' in call)
    .map(({ text, folder }): Entry => ({ role: 'command', at, text, folder, unfinished: 'unknown', output: '' }))
  return [...commands, { role: 'end', at, ending: 'open' }]
}

/**
 * Returns undefined for a session that the DSH user could not continue. Such a session has no prompt, or has no
 * workspace, or was started by a subagent, a side chat or another person.
 */
export function digestOf(transcript: Transcript, inDoubt?: InDoubt): Digest | undefined {
  const { header, pointedTo, movedTo, forkedFrom } = transcript
  const { id, cwd, origin, createdAt = 0 } = header
  const promptAt = transcript.entries.findLast(hasRole('user'))?.at
  if (promptAt === undefined || origin || !cwd || transcript.outsiders === 'started') return undefined

  const activeAt = Math.max(promptAt, transcript.activeAt)
  const { entries: all, done } = withResults(cwd, [...transcript.entries, ...openEndOf(transcript, activeAt)])
  const entries = essentialsOf(all, inDoubt)
  const turns = turnsOf(entries)
  const title = titleOf(transcript, turns)
  return {
    id,
    cwd,
    createdAt,
    title,
    // DSH names a fork by adding a number to its parent's title, and logs that as the user's own title.
    isRenamed: transcript.isRenamed === true && !!transcript.title && !FORK_SUFFIX.test(transcript.title),
    promptAt,
    activeAt,
    entries,
    done,
    lists: listsIn(cwd, all),
    pointedTo,
    recalled: recalledIn(all),
    movedTo,
    forkedFrom,
    tickets: ticketsOf(title, turns),
    repeatKey: repeatKeyOf(turns, entries),
    hash: hashOf(transcript.entries.flatMap((entry) => Object.values(entry).flat().map(String))),
  }
}

/** True if only the start and the end of the session's log were read. */
export const isPartial = ({ entries }: Pick<Digest, 'entries'>): boolean => entries.some(hasRole('gap'))
