/** Splits quoted messages into pages. A page ends between two Markdown blocks, unless one block is longer than a page. */
import { bytes } from '../text/budget.ts'
import { blocksOf } from '../text/markdown.ts'
import { passagesIn } from '../text/passages.ts'
import { quoteBlock } from '../text/quote.ts'

export interface PageItem {
  /** A line of our own above the quotation. */
  heading?: string | undefined
  /** Who spoke, and when. The label is repeated if the text continues on another page. */
  label: string
  text: string
  /** The number of the turn that the text belongs to. */
  turn?: number | undefined
  /** If true, the item moves to the next page rather than being split. */
  staysWhole?: boolean
}

/** Matches the start of a paragraph or of a list item. */
const BLOCK_START = /(?<=\n\n)|^(?=[-*+] |\d+[.)] )/m
/** Matches text that ends with a heading or a colon, and so introduces the block after it. */
const LEAD_IN = /(?:^#.*|[:：]\**)$/

const quoted = (text: string): string => quoteBlock(text.replace(/\n\s*\n/g, '\n'))

export const itemText = ({ heading, label, text }: PageItem): string =>
  (heading ? `${heading}\n` : '') + quoted((label + text).trimEnd())

const sizeOf = (text: string): number => bytes(quoted(text)) + 1

/** Returns the pieces between which a page may end. Each has at most `maxBytes` when it is quoted. */
function blocksThatFit({ text, staysWhole }: PageItem, maxBytes: number): string[] {
  const blocks = staysWhole
    ? [text]
    : blocksOf(text).flatMap(({ type, raw }) => (type === 'table' || type === 'code' ? raw : raw.split(BLOCK_START)))
  const pieces: string[] = []
  for (const block of blocks) {
    const last = pieces.at(-1)
    const belongsToLast = last !== undefined && (!block.trim() || LEAD_IN.test(last.trim().split('\n').at(-1)!))
    if (belongsToLast && sizeOf(last + block) <= maxBytes) pieces[pieces.length - 1] += block
    else if (sizeOf(block) <= maxBytes) pieces.push(block)
    else pieces.push(...block.split(/^/m).flatMap((line) => [...passagesIn(line)]))
  }
  return pieces
}

interface PageSizes {
  firstRoom: number
  room: number
  /** Bytes to keep free beside each item. */
  margin: number
}

/** `continued` is added to the label of a text that began on an earlier page. There is always at least one page. */
export function paginate<Item extends PageItem>(
  items: readonly Item[],
  { firstRoom, room, margin }: PageSizes,
  continued: string,
): Item[][] {
  const pages: Item[][] = [[]]
  let left = firstRoom
  const roomFor = ({ heading = '', label, text }: Item): number => bytes(heading) + 1 + sizeOf(label + text) + margin
  const add = (item: Item): Item => {
    const size = roomFor(item)
    if (size > left) [pages[pages.length], left] = [[], room]
    left -= size
    pages.at(-1)!.push(item)
    return item
  }
  for (const item of items) {
    if (roomFor(item) <= left) {
      add(item)
      continue
    }
    const [first = '', ...rest] = blocksThatFit(item, room - roomFor({ ...item, text: continued }))
    let open = add({ ...item, text: first })
    for (const text of rest) {
      if (sizeOf(text) > left) open = add({ ...item, heading: undefined, label: item.label + continued, text })
      else [open.text, left] = [open.text + text, left - sizeOf(text)]
    }
  }
  return pages
}
