/** Finds handoff files, and reads what each says of when and by whom it was written. Its content is never taken. */
import { type ExcludedFolder, Finder, type FoundFile } from '../../files/find.ts'
import { readTextStart } from '../../files/read.ts'
import { FILES } from '../../messages/files.ts'
import { HANDOFF_TEXT } from '../../messages/handoff.ts'
import { causeOf, type Phrase, Refusal } from '../../messages/phrase.ts'
import { FRONT_MATTER_CHARS, splitFrontMatter } from '../../text/front-matter.ts'
import { type Clock, DAY, parseDate, type Period } from '../../text/time.ts'
import { dateInFirstLines } from './dates.ts'
import { signatureOf, SPARE_DATE_KEY } from './write.ts'

export interface HandoffFile extends FoundFile {
  /** Its `updated`, or else a date in its first lines. */
  stated?: Period | undefined
  /** Set if `updated` is our own, with the short id of the session that wrote it. The first release left that out. */
  signature?: { writer: string | undefined } | undefined
}

/** Undefined for a file with nothing in it but white space. */
export function readHandoff(file: FoundFile, clock: Clock, problems: Phrase[]): HandoffFile | undefined {
  const { path, stats } = file
  let text: string
  try {
    text = readTextStart(file, FRONT_MATTER_CHARS)
  } catch (error) {
    problems.push(causeOf(error))
    // Only its path is sent, and the agent may well be able to read it.
    return error instanceof Refusal ? file : undefined
  }
  if (!text.trim() && stats.size <= FRONT_MATTER_CHARS) return undefined

  const { fields, body, problem } = splitFrontMatter(text)
  if (problem) problems.push(FILES.brokenFrontMatter(path, problem))
  const isPast = (date: Period | undefined): boolean => date !== undefined && date.since <= clock.now + DAY
  const updated = fields.get(SPARE_DATE_KEY) ?? fields.get('updated')
  if (!updated) return { ...file, stated: [dateInFirstLines(text, clock.zone)].find(isPast) }
  const stated = parseDate(updated, clock.zone)
  if (isPast(stated)) return { ...file, stated, signature: signatureOf(updated, body) }
  problems.push(HANDOFF_TEXT.unclearDate(path, updated))
  return file
}

export interface HandoffFiles {
  /** One list for each entry of `handoffPaths`. */
  byEntry: HandoffFile[][]
  /** Why something was passed over. */
  problems: Phrase[]
}

export async function findHandoffs(
  root: string,
  patterns: readonly string[],
  clock: Clock,
  isExcluded: ExcludedFolder,
): Promise<HandoffFiles> {
  const finder = new Finder(root, isExcluded)
  const { problems } = finder
  const byEntry = await Promise.all(
    patterns.map(async (pattern) => {
      return (await finder.find(pattern)).flatMap((file) => readHandoff(file, clock, problems) ?? [])
    }),
  )
  return { byEntry, problems }
}
