/** Reads one stream of the journal, including its older files, which were renamed when they became full. */
import { fileInside, resolveInside } from '../../files/inside.ts'
import { type FoundFile, namesIn } from '../../files/read.ts'
import { parseJson } from '../../platform/fields.ts'
import { isEntry, type JournalEntry, nestsDeeperThan, type Stream, withOurFieldNames } from './entries.ts'
import { linesOf } from './lines.ts'

export const JOURNAL = '.dsh/journal'

const MAX_READ_DEPTH = 500

export class StreamReader {
  /** The workspace folder that the journal belongs to. */
  readonly root: string
  readonly stream: Stream
  /** The stream's files, oldest first. The file for new entries, such as `decisions.jsonl`, is last if it exists. */
  readonly files: FoundFile[]
  /** The number of lines so far that were skipped because they are not a JSON object. */
  skipped = 0
  /** True once `entries` has stopped early because of `maxChars`. */
  isCutShort = false
  readonly #maxChars: number

  private constructor(root: string, stream: Stream, files: FoundFile[], maxChars: number) {
    this.root = root
    this.#maxChars = maxChars
    this.stream = stream
    this.files = files
  }

  /** `maxChars` limits how much text `entries` reads. */
  static async open(root: string, stream: Stream, maxChars = Infinity): Promise<StreamReader> {
    const pattern = new RegExp(String.raw`^${stream}\.jsonl(?:\.(\d{4}-\d\d-\d\d)-(\d+))?$`)
    const order = (name: string): string => {
      const [, day = '9999', n = ''] = pattern.exec(name)!
      return day + n.padStart(9, '0')
    }
    const names = (await namesIn(await resolveInside(root, JOURNAL))).filter((name) => pattern.test(name))
    const files: FoundFile[] = []
    for (const name of names.sort((a, b) => (order(a) < order(b) ? -1 : 1))) {
      const file = await fileInside(root, `${JOURNAL}/${name}`)
      if (file) files.push(file)
    }
    return new StreamReader(root, stream, files, maxChars)
  }

  *lines(order: 'oldest' | 'newest'): Generator<string> {
    for (const { real } of order === 'oldest' ? this.files : this.files.toReversed()) yield* linesOf(real, order)
  }

  *entries(order: 'oldest' | 'newest'): Generator<JournalEntry> {
    let chars = 0
    for (const line of this.lines(order)) {
      chars += line.length
      this.isCutShort = chars > this.#maxChars
      if (this.isCutShort) return
      const entry = this.parse(line)
      if (entry) yield entry
      else if (line.trim()) this.skipped++
    }
  }

  /** Undefined for a line that is not a JSON object, or nests so deep that walking it would overflow the stack. */
  parse(line: string): JournalEntry | undefined {
    const json = line.trim()
    const entry = json.startsWith('{') ? parseJson(json) : undefined
    if (!isEntry(entry) || nestsDeeperThan(entry, MAX_READ_DEPTH)) return undefined
    return this.stream === 'handoffs' ? withOurFieldNames(entry) : entry
  }
}
