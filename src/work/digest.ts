/** What is stored of a session for pointers: a few facts about it, and its essential entries. All of it is redacted. */
import { createHash } from 'node:crypto'
import { clipWords } from '../text/budget.ts'
import { sentencesOf } from '../text/prose.ts'
import { oneLine } from '../text/quote.ts'
import type { InDoubt } from '../text/redact.ts'
import { essentialsOf } from './essentials.ts'
import { label } from './publishable.ts'
import { ticketsOf } from './tickets.ts'
import { type Entry, hasRole, isOwnersTurn, type PointedTo, type Transcript } from './transcript.ts'
import { isRequest, type Turn, turnsOf } from './turns.ts'
import { saysToGoOn } from './wording.ts'

const TITLE_BYTES = 200
const FORK_SUFFIX = / ?[(（]\d+[)）]$/

export interface Digest {
  id: string
  cwd: string
  createdAt: number
  rootAt?: number | undefined
  title: string
  /** When the owner last sent a prompt. Sessions are ordered by this. */
  promptAt: number
  /** When its last turn last did anything. */
  activeAt: number
  entries: Entry[]
  tickets: string[]
  pointedTo?: PointedTo | undefined
  /** Set if it is one finished request. Every run of a job that repeats has the same. */
  job?: string | undefined
  movedTo?: string | undefined
  /** Of all its entries, so that any change to one changes the digest. */
  hash: string
}

const hashOf = (texts: readonly string[]): string =>
  texts.reduce((hash, text) => hash.update(text), createHash('sha1')).digest('base64')

/** DSH's stand-in title is the first prompt cut short: perhaps inside a word, or inside a secret, which then no longer looks like one. */
function titleOf(title: string, turns: readonly Turn[]): string {
  const [stem, prompt] = [oneLine(title).replace(FORK_SUFFIX, ''), oneLine(turns[0]!.prompt.text)]
  const cutsWord = prompt.startsWith(stem) && /^\w\w$/.test(prompt.slice(stem.length - 1, stem.length + 1))
  const [beforeSecret = '', rest] = prompt.split('[redacted]')
  const cutsSecret = rest !== undefined && stem.startsWith(beforeSecret) && !prompt.startsWith(stem)
  if (stem && !cutsWord && !cutsSecret) return label(title).replace(/\*\*|`|^#+ /g, '')
  const [first] = sentencesOf((turns.find(isRequest) ?? turns[0]!).prompt.text)
  return clipWords(first?.text ?? '', TITLE_BYTES)
}

/** A job's prompt, and the name of its report, may hold the date. One prompt that led to changes in other files is other work. */
function jobOf([turn, second]: readonly Turn[], entries: readonly Entry[]): string | undefined {
  const { text } = turn!.prompt
  if (second || !isRequest(turn!) || saysToGoOn(text) || turn!.end?.ending !== 'completed') return undefined
  const files = entries.filter(hasRole('file')).map((file) => file.text.replace(/\d/g, ''))
  return hashOf([text.replace(/\d+[-/:.年月]\d[\d-/:.月日T]*/g, ''), ...new Set(files.sort())]).slice(0, 12)
}

/** If the log stops in the middle of a turn, these entries record that turn and the commands that have no result. */
function openEndOf(transcript: Transcript, at: number): Entry[] {
  if (transcript.phase !== 'running' || !isOwnersTurn(transcript)) return []
  const commands = Object.values(transcript.openCalls)
    .filter((call) => 'folder' in call)
    .map(({ text, folder }): Entry => ({ role: 'command', at, text, folder, unfinished: 'unknown', output: '' }))
  return [...commands, { role: 'end', at, ending: 'open' }]
}

/** Undefined for a session that is not the owner's work to continue: blank, a subagent's, an outsider's, or in no workspace. */
export function digestOf(transcript: Transcript, inDoubt?: InDoubt): Digest | undefined {
  const { header, rootAt, pointedTo, movedTo } = transcript
  const { id, cwd, origin, createdAt = 0 } = header
  const promptAt = transcript.entries.findLast(hasRole('user'))?.at
  if (promptAt === undefined || origin || !cwd || transcript.outsiders === 'started') return undefined

  const activeAt = Math.max(promptAt, transcript.activeAt)
  const entries = essentialsOf([...transcript.entries, ...openEndOf(transcript, activeAt)], inDoubt)
  const turns = turnsOf(entries)
  const title = titleOf(transcript.title ?? '', turns)
  return {
    id,
    cwd,
    createdAt,
    rootAt,
    title,
    promptAt,
    activeAt,
    entries,
    pointedTo,
    movedTo,
    tickets: ticketsOf(title, turns),
    job: jobOf(turns, entries),
    hash: hashOf(transcript.entries.flatMap((entry) => Object.values(entry).flat().map(String))),
  }
}

/** True if only the two ends of its log were read. */
export const isPartial = ({ entries }: Pick<Digest, 'entries'>): boolean => entries.some(hasRole('gap'))
