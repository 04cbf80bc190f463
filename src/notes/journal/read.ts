/** Reading a stream across its rotations. */
import { fileInside, inside } from '../../files/inside.ts'
import { type FoundFile, namesIn } from '../../files/read.ts'
import { parseJson } from '../../platform/fields.ts'
import { isEntry, type JournalEntry, nestsOver, type Stream, withOurNames } from './entries.ts'
import { linesOf } from './lines.ts'

export const JOURNAL = '.dsh/journal'

const MAX_READ_DEPTH = 500

export class StreamReader {
  readonly stream: Stream
  /** Oldest first. The last is the one appended to, if that exists. */
  readonly files: FoundFile[]
  /** Lines met that are not a JSON object. */
  skipped = 0
  /** Characters met, readable or not. */
  seen = 0

  private constructor(stream: Stream, files: FoundFile[]) {
    this.stream = stream
    this.files = files
  }

  static async open(root: string, stream: Stream): Promise<StreamReader> {
    const pattern = new RegExp(String.raw`^${stream}\.jsonl(?:\.(\d{4}-\d\d-\d\d)-(\d+))?$`)
    const order = (name: string): string => {
      const [, day = '9999', n = ''] = pattern.exec(name)!
      return day + n.padStart(9, '0')
    }
    const names = (await namesIn(await inside(root, JOURNAL))).filter((name) => pattern.test(name))
    const files: FoundFile[] = []
    for (const name of names.sort((a, b) => (order(a) < order(b) ? -1 : 1))) {
      const file = await fileInside(root, `${JOURNAL}/${name}`)
      if (file) files.push(file)
    }
    return new StreamReader(stream, files)
  }

  *lines(order: 'oldest' | 'newest'): Generator<string> {
    for (const { real } of order === 'oldest' ? this.files : this.files.toReversed()) yield* linesOf(real, order)
  }

  /** Entries from one end, stopping once `maxChars` have been seen. */
  *entries(order: 'oldest' | 'newest', maxChars = Infinity): Generator<JournalEntry> {
    for (const line of this.lines(order)) {
      if ((this.seen += line.length) > maxChars) return
      const entry = this.parse(line)
      if (entry) yield entry
      else if (line.trim()) this.skipped++
    }
  }

  /** Undefined for a line that is not a JSON object, or nests so deep that walking it would overflow the stack. */
  parse(line: string): JournalEntry | undefined {
    const json = line.trim()
    const entry = json.startsWith('{') ? parseJson(json) : undefined
    if (!isEntry(entry) || nestsOver(entry, MAX_READ_DEPTH)) return undefined
    return this.stream === 'handoffs' ? withOurNames(entry) : entry
  }
}
