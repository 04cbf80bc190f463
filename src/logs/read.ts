/** Reads a log file into a transcript: its header, its two ends, or one stretch after another. */
import { MIB } from '../files/read.ts'
import { yieldIfDue } from '../platform/event-loop.ts'
import { parseJson } from '../platform/fields.ts'
import { isRequest } from '../work/key-messages.ts'
import { emptyTranscript, type Header, type Transcript } from '../work/transcript.ts'
import { fold, standInFor, wantsEvent } from './fold.ts'
import { parseHeader } from './header.ts'
import { type LogFile, withLogFile } from './log-file.ts'
import { isRowStart, type RowBatch, rowsOf, rowStartFrom, typeOfRow } from './rows.ts'

/** The first prompt and the title that DSH makes from it come within this much text. */
const HEAD_TEXT_BYTES = 256 * 1024
const GLANCE_TEXT_BYTES = 64 * 1024
/** How much of a compressed log's end is read for a pointer: at first, and at most while an answer but no request is found. */
const TAIL_BYTES = MIB
const LONGEST_TAIL_BYTES = 4 * MIB
/** A small log is read sooner than a worker starts. Its text has a limit too, as repeated text compresses a thousand times. */
const SMALL_LOG_BYTES = 256 * 1024
const SMALL_TEXT_BYTES = 2 * MIB
/** An uncompressed log holds about as much, and takes about as long, at this many times the size. */
const PLAIN_FACTOR = 8

const scaled = (file: LogFile, bytes: number): number => (file.compressed ? bytes : PLAIN_FACTOR * bytes)

function headerIn(file: LogFile, id: string): Header {
  for (const { rows, textBytes } of rowsOf(file, 0)) {
    const header = rows[0] && parseHeader(parseJson(new TextDecoder().decode(rows[0])))
    if (header?.id === id) return header
    // Headers are read on DSH's own thread, so a file with no line end must not be read far.
    if (rows[0] || textBytes > HEAD_TEXT_BYTES) break
  }
  throw new Error('corrupt log: it does not start with the header of this session')
}

export const readHeader = (path: string, id: string): Promise<Header> => withLogFile(path, (file) => headerIn(file, id))

/** Whether it is known by now whose session this is. */
const hasAuthor = ({ lastAuthor }: Transcript): boolean => lastAuthor !== undefined

/** Folds rows from `from` on, and after each batch asks `onward` whether to go on. */
async function foldRows(
  file: LogFile,
  transcript: Transcript,
  from: number,
  onward: (batch: RowBatch) => boolean = () => true,
): Promise<void> {
  for (const batch of rowsOf(file, from)) {
    for (const row of batch.rows) {
      const type = typeOfRow(row)
      if (type === undefined || wantsEvent(transcript, type))
        fold(transcript, parseJson(row.toString()) ?? standInFor(type, transcript))
    }
    if (!onward(batch)) return
    await yieldIfDue()
  }
}

async function headOf(file: LogFile, id: string): Promise<Transcript> {
  const head = emptyTranscript(headerIn(file, id), 'pointer')
  await foldRows(file, head, 0, ({ textBytes }) => textBytes < HEAD_TEXT_BYTES || !hasAuthor(head))
  return head
}

export const readHead = (path: string, id: string): Promise<Transcript> => withLogFile(path, (file) => headOf(file, id))

/** Undefined if the log is too large to read on DSH's own thread. */
export function readIfSmall(path: string, id: string): Promise<Transcript | undefined> {
  return withLogFile(path, async (file) => {
    if (file.size > scaled(file, SMALL_LOG_BYTES)) return undefined
    const transcript = emptyTranscript(headerIn(file, id), 'pointer')
    let small = true
    await foldRows(file, transcript, 0, ({ textBytes }) => (small = textBytes <= SMALL_TEXT_BYTES))
    return small ? transcript : undefined
  })
}

/** What the start of a log says that still holds, whatever follows. Its answers, summary and todos may not. */
function lasting(head: Transcript): Transcript {
  const {
    header,
    title,
    said,
    started,
    outsiders,
    lastAuthor,
    goal,
    modelsObjective,
    movedTo,
    visited,
    tickets,
    pointedTo,
  } = head
  const prompts = said.filter(({ role }) => role === 'user')
  const facts = {
    rootAt: head.rootAt,
    title,
    started,
    outsiders,
    lastAuthor,
    modelsObjective,
    movedTo,
    visited,
    tickets,
    pointedTo,
  }
  // Only a round in the log's tail shows that the goal is still active, and it then counts as a prompt again.
  const dormant = goal && { ...goal, active: false, counted: false }
  return { ...emptyTranscript(header, 'pointer'), ...facts, goal: dormant, said: prompts, unread: 'middle' }
}

/** A few milliseconds' worth: all of a short log, and of any other its title, its pointer and its first prompt. */
export function readGlance(path: string, id: string): Promise<Transcript> {
  return withLogFile(path, async (file) => {
    const transcript = emptyTranscript(headerIn(file, id), 'pointer')
    let ended = true
    await foldRows(file, transcript, 0, ({ textBytes, next }) => {
      ended = next === file.size
      return textBytes < GLANCE_TEXT_BYTES
    })
    return ended ? transcript : lasting(transcript)
  })
}

/** From an earlier read of the whole log. */
export type KnownFacts = Pick<Transcript, 'title' | 'movedTo' | 'visited'>

/** As much as a pointer needs: all of a small log, and of a large one its start and its last exchanges. `known` outranks the start. */
export function readForPointer(path: string, id: string, known?: KnownFacts): Promise<Transcript> {
  return withLogFile(path, async (file) => {
    let head: Transcript | undefined
    for (let width = scaled(file, TAIL_BYTES); 2 * width < file.size; width *= 4) {
      head ??= await headOf(file, id)
      if (head.outsiders === 'started' || !hasAuthor(head)) return head
      const start = rowStartFrom(file, file.size - width)
      if (start === undefined) continue
      const { title, movedTo, visited } = known ?? head
      const transcript: Transcript = { ...lasting(head), title, movedTo, visited: [...visited] }
      const fromHead = transcript.said.length
      await foldRows(file, transcript, start)
      const tail = transcript.said.slice(fromHead)

      const isOneTurn = head.turn !== undefined && head.turn === transcript.turn
      if (tail.some(isRequest) || (isOneTurn && tail.length > 0)) return transcript
      if (tail[0] && width >= scaled(file, LONGEST_TAIL_BYTES)) {
        // The request lies further back. An empty prompt dates it, as late as it can have been.
        transcript.said.splice(fromHead, 0, { at: tail[0].at, role: 'user', text: '' })
        return { ...transcript, unread: 'last request' }
      }
    }
    const whole = emptyTranscript(headerIn(file, id), 'pointer')
    await foldRows(file, whole, 0)
    return whole
  })
}

/** False if the file was replaced since the offset was noted. */
export const canReadFrom = (path: string, offset: number): Promise<boolean> =>
  withLogFile(path, (file) => isRowStart(file, offset))

/** A transcript, and the offset in its log up to which it was folded. */
export interface LogPosition {
  transcript: Transcript
  offset: number
}

/**
 * Folds on from `from`, or from the start, for about `bytes` of compressed log. The offset that comes back is where
 * to go on, or undefined at the end of the log.
 */
export function readStretch(
  path: string,
  id: string,
  bytes: number,
  from?: LogPosition,
): Promise<{ transcript: Transcript; offset?: number | undefined }> {
  return withLogFile(path, async (file) => {
    const { transcript, offset: start } = from ?? { transcript: emptyTranscript(headerIn(file, id)), offset: 0 }
    const enough = start + scaled(file, bytes)
    let offset: number | undefined
    await foldRows(file, transcript, start, ({ next = 0 }) => {
      if (next >= enough && next < file.size && hasAuthor(transcript)) offset = next
      return offset === undefined
    })
    return { transcript, offset }
  })
}
