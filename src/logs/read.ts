/** Reads a log file into a transcript: only its header, only its start and end, or all of it. */
import type { Log, ReadExtent } from '../catalogue/log-source.ts'
import { MIB } from '../files/read.ts'
import { yieldIfDue } from '../platform/event-loop.ts'
import { parseJson } from '../platform/fields.ts'
import { emptyTranscript, type Entry, hasRole, type Header, type Transcript } from '../work/transcript.ts'
import { fold, placeholderFor, wantsEvent } from './fold.ts'
import { parseHeader } from './header.ts'
import { type LogFile, withLogFile } from './log-file.ts'
import { type RowBatch, rowsOf, rowStartFrom, typeOfRow } from './rows.ts'

/** The first prompt, and the title that DSH makes from it, are within this many bytes of the start of a log's text. */
const HEAD_TEXT_BYTES = 256 * 1024
/** For a pointer, we first read this many bytes at the end of a compressed log. */
const TAIL_BYTES = MIB
/** If the end of a log has no prompt, we read more of it, up to this many bytes. */
const LONGEST_TAIL_BYTES = 4 * MIB
/** A compressed log of up to this size is read on DSH's thread, because starting a worker would take longer. */
const SMALL_LOG_BYTES = 256 * 1024
/** The limit for a small log's text after decompression. Repeated text can compress to a thousandth of its size. */
const SMALL_TEXT_BYTES = 2 * MIB
/** Size limits are multiplied by this for an uncompressed log, to allow about as much text as in a compressed log. */
const PLAIN_FACTOR = 8

const scaled = (file: LogFile, bytes: number): number => (file.compressed ? bytes : PLAIN_FACTOR * bytes)

function headerIn(file: LogFile, id: string): Header {
  for (const { rows, textBytes } of rowsOf(file, 0)) {
    const header = rows[0] && parseHeader(parseJson(new TextDecoder().decode(rows[0])))
    if (header?.id === id) return header
    // Headers are read on DSH's own thread, so give up early on a file that has no line break.
    if (rows[0] || textBytes > HEAD_TEXT_BYTES) break
  }
  throw new Error('corrupt log: it does not start with the header of this session')
}

export const readHeader = (path: string, id: string): Promise<Header> => withLogFile(path, (file) => headerIn(file, id))

/** True once a prompt has shown who started the session: the DSH user or somebody else. */
const hasAuthor = ({ lastAuthor }: Transcript): boolean => lastAuthor !== undefined

/** Called after each batch of rows. Reading stops when it returns false. */
type ShouldContinue = (batch: RowBatch, soFar: Transcript) => boolean

async function foldRows(
  file: LogFile,
  transcript: Transcript,
  from: number,
  shouldContinue?: ShouldContinue,
): Promise<void> {
  for (const batch of rowsOf(file, from)) {
    for (const row of batch.rows) {
      const type = typeOfRow(row)
      if (type === undefined || wantsEvent(transcript, type))
        fold(transcript, parseJson(row.toString()) ?? placeholderFor(type, transcript))
    }
    if (shouldContinue && !shouldContinue(batch, transcript)) return
    await yieldIfDue()
  }
}

/** Builds a transcript from the start of the log, until `shouldContinue` returns false. */
async function foldStart(file: LogFile, id: string, shouldContinue?: ShouldContinue): Promise<Transcript> {
  const transcript = emptyTranscript(headerIn(file, id))
  await foldRows(file, transcript, 0, shouldContinue)
  return transcript
}

const headOf = (file: LogFile, id: string): Promise<Transcript> =>
  foldStart(file, id, ({ textBytes }, head) => textBytes < HEAD_TEXT_BYTES || !hasAuthor(head))

export const isSmall = ({ file }: Log): boolean =>
  file?.known === true && file.size <= SMALL_LOG_BYTES * (file.path.endsWith('.zstd') ? 1 : PLAIN_FACTOR)

/** Undefined if the log is too large to read on DSH's own thread. */
export function readIfSmall(path: string, id: string): Promise<Transcript | undefined> {
  return withLogFile(path, async (file) => {
    if (file.size > scaled(file, SMALL_LOG_BYTES)) return undefined
    let small = true
    const transcript = await foldStart(file, id, ({ textBytes }) => (small = textBytes <= SMALL_TEXT_BYTES))
    return small ? transcript : undefined
  })
}

/** Reads all of a small log. Of a large log it reads the start and the end, and puts a `gap` entry between them. */
export function readEnds(path: string, id: string): Promise<Transcript> {
  return withLogFile(path, async (file) => {
    for (let width = scaled(file, TAIL_BYTES); 2 * width < file.size; width *= 4) {
      const transcript = await headOf(file, id)
      if (transcript.outsiders === 'started' || !hasAuthor(transcript)) return transcript
      const start = rowStartFrom(file, file.size - width)
      if (start === undefined) continue
      // We stopped reading the log's start in the middle of a turn, so we drop what follows that turn's prompt.
      const head = transcript.entries.slice(0, transcript.entries.findLastIndex(hasRole('user')) + 1)
      const lastTurnOfHead = transcript.turn
      Object.assign(transcript, {
        entries: [],
        openCalls: {},
        phase: 'running',
        turnFor: undefined,
        promptedGoal: undefined,
      })
      await foldRows(file, transcript, start)
      // Drop summaries. They also cover the part that we skipped, which may have prompts from another person.
      const tail = transcript.entries.filter(({ role }) => role !== 'summary')
      const isOneTurn = lastTurnOfHead !== undefined && lastTurnOfHead === transcript.turn
      const isEnough = isOneTurn || tail.some(hasRole('user')) || width >= scaled(file, LONGEST_TAIL_BYTES)
      if (!tail[0] || !isEnough) continue

      // We skipped a prompt, so we add an empty prompt. Its time is unknown, so we use the time of the next entry.
      const { at } = tail[0]
      const gap: Entry[] = [{ role: 'gap', at }, ...(isOneTurn ? [] : [{ role: 'user' as const, at, text: '' }])]
      return { ...transcript, entries: [...head, ...gap, ...tail] }
    }
    return foldStart(file, id)
  })
}

export const readWhole = (path: string, id: string): Promise<Transcript> =>
  withLogFile(path, (file) => foldStart(file, id))

export const readFile = ({ id, file }: Log, extent: ReadExtent): Promise<Transcript> =>
  (extent === 'whole' ? readWhole : readEnds)(file!.path, id)
