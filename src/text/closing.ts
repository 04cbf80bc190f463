/** Finds the end of an answer that a short prompt replies to: its closing question or offer, and its closing list. */
import { bytes } from './budget.ts'
import { blocksOf } from './markdown.ts'

/** A list counts as the answer's closing list if at most this many bytes follow it. */
const AFTER_LIST_BYTES = 600
/** A list with more items is a report, not a set of choices. It is used only if the prompt has a number or a label. */
const MAX_ITEMS = 10
/** A question or a short offer ("I can add tests") must be in this many last paragraphs, not counting list items. */
const [LAST_PARAGRAPHS, OFFER_BYTES] = [3, 160]

const NUMERALS = ['123456789', '一二三四五六七八九', 'abcdefghi']
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth']
/** Matches the start of a numbered item, such as `2.`, `b)`, `### 方案二：` or `**Option B**`. It captures the number. */
const NUMBERED =
  /^(?<before>[^\p{L}\p{N}\s]{0,6} ?[^\p{L}\p{N}\s]{0,4} ?(?<word>[A-Z][a-z]{1,7} |\p{sc=Han}{1,2}? ?)?)(?<number>\d{1,2}|[一二三四五六七八九A-I]|[a-i](?=[.)）] ))[步种个]?(?: ?[.、)）:：（(—–*](?!\d)| - |$|(?<=^[#*].*\p{sc=Han} ?.) )/u
/** Matches a number that is drawn as a symbol, such as ② or an emoji. */
const SYMBOL_NUMBER = /([①-⑨]|\d(?=\ufe0f?\u20e3))[\ufe0f\u20e3]*/u
const BULLET = /^(?:[-*+•]|\|)(?= )/
/** Matches a number in a prompt. It skips the article "a", and a Chinese numeral that starts a word, as in 二维码. */
const PICK = new RegExp(
  String.raw`(?<![\w.'-])(?:[1-9](?=st|nd|rd|th)|(?:[1-9b-h]|a(?! [a-z]))(?![\w个条次]|\.\w))|(?<=第)[一二三四五六七八九1-9]|[一二三四五六七八九](?![^\P{sc=Han}吧和来就])|\b(?:${ORDINALS.join('|')})\b`,
  'gu',
)

export interface AnswerPart {
  markdown: string
  /**
   * An `item` belongs to a list that the prompt may reply to, and a `leadIn` comes just before that list. An item is
   * `picked` if the prompt has its number, and `named` if the prompt has its label, such as "Option B".
   */
  role: 'body' | 'leadIn' | 'item' | 'picked' | 'named' | 'closing'
}

interface Paragraph {
  markdown: string
  /** The level of a heading. A line in bold counts as the deepest heading, and other text as Infinity. */
  level: number
  /** Set for an item of a list. The items of one list have the same `style`. A bullet has the number 0. */
  item?: { style: string; number: number; label: string } | undefined
}

const numberOf = (written: string): number =>
  Number(written) ||
  Math.max(ORDINALS.indexOf(written), ...NUMERALS.map((each) => each.indexOf(written.toLowerCase()))) + 1

function paragraphOf(markdown: string): Paragraph {
  const [line = ''] = markdown.split('\n', 1)
  const level = /^#+/.exec(line)?.[0].length ?? (/^\*\*.*\*\*[:：]?\s*$/.test(line) ? 7 : Infinity)
  const {
    before = '',
    word = '',
    number,
  } = NUMBERED.exec(line.replace(SYMBOL_NUMBER, (_, symbol: string) => `${symbol.normalize('NFKC')}. `))?.groups ?? {}
  const bullet = BULLET.exec(line)?.[0]
  const style = `${/^#*/.exec(before)![0]}${word}`
  if (number) return { markdown, level, item: { style, number: numberOf(number), label: word && word + number } }
  return { markdown, level, item: bullet ? { style: bullet, number: 0, label: '' } : undefined }
}

/** Splits an answer into paragraphs. Code, indented text and a table's header row join the paragraph before them. */
function paragraphsOf(answer: string): Paragraph[] {
  const texts = ['']
  for (const { type, raw } of blocksOf(answer)) {
    for (const [index, line] of raw.split(/(?<=\n)/).entries()) {
      const isAttached = type === 'code' || /^\s/.test(line) || (type === 'table' && index < 2)
      const isNew = /\n\s*\n$|^#/.test(texts.at(-1)!) || paragraphOf(line).item || line.startsWith('#')
      if (isNew && !isAttached) texts.push('')
      texts[texts.length - 1] += line
    }
  }
  return texts.map(paragraphOf)
}

/** Returns each list as the positions of its items, followed by the position at which its last item ends. */
function listsIn(paragraphs: readonly Paragraph[]): number[][] {
  const lists: number[][] = []
  for (const [place, { item }] of paragraphs.entries()) {
    const list = lists.findLast(([first]) => paragraphs[first!]!.item!.style === item?.style)
    const last = list?.at(-1) ?? NaN
    // Markdown lets every item of a numbered list be written as "1.".
    const step = item?.number ? item.number - (paragraphs[last]?.item!.number ?? NaN) : 0
    const isNext = step === 1 || (step === 0 && place === last + 1)
    if (isNext) list!.push(place)
    else if (item) lists.push([place])
  }
  const endOf = (last: number): number => {
    const { level, item } = paragraphs[last]!
    const isTitle = level < Infinity || item!.label !== ''
    const endsIt = (next: Paragraph, place: number): boolean =>
      (next.level < Infinity && next.level <= level) || (!next.item && (!isTitle || place === paragraphs.length - 1))
    const end = paragraphs.findIndex((next, place) => place > last && endsIt(next, place))
    return end < 0 ? paragraphs.length : end
  }
  return lists.filter((list) => list.length > 1).map((list) => [...list, endOf(list.at(-1)!)])
}

/** Splits an answer into parts, in their order. */
export function partsAnsweredBy(prompt: string, answer: string): AnswerPart[] {
  const paragraphs = paragraphsOf(answer)
  const markdownOf = (from: number, to?: number): string =>
    paragraphs
      .slice(from, to)
      .map(({ markdown }) => markdown)
      .join('')
  const typed = prompt.normalize('NFKC').toLowerCase()
  const numbers = (typed.match(PICK) ?? []).map(numberOf)
  const isNamed = (place: number): boolean => {
    const label = paragraphs[place]?.item?.label.toLowerCase().replace(' ', '')
    return Boolean(label) && typed.replaceAll(' ', '').includes(label!)
  }
  // Numbered headings are usually the sections of a report, unless they have a label such as "Option B".
  const isSections = ([first]: number[]): boolean => paragraphs[first!]!.level <= 6 && !paragraphs[first!]!.item!.label
  // A table usually shows results. It offers choices only if a question follows it, or if the prompt picks a number.
  const mayBeChoice = (list: number[]): boolean => {
    const isTable = paragraphs[list[0]!]!.item!.style === '|'
    if (isTable && numbers.length === 0 && !/[?？]/.test(markdownOf(list.at(-1)!))) return false
    return list.length <= MAX_ITEMS + 1 && !isSections(list)
  }
  const closingFrom =
    paragraphs.flatMap(({ item, level }, place) => (item && level > 6 ? [] : place)).at(-LAST_PARAGRAPHS) ?? 0
  // Of two lists that end together, one is inside the other. The sort is stable, so the outer one stays first.
  const all = listsIn(paragraphs).sort((a, b) => b.at(-1)! - a.at(-1)!)
  // A number in the prompt may mean an item of the closing list or of the last numbered list, so we keep both lists.
  const closingList = all.find((list) => mayBeChoice(list) && bytes(markdownOf(list.at(-1)!)) <= AFTER_LIST_BYTES)
  const numbered = all.filter(([first]) => numbers.length > 0 && paragraphs[first!]!.item!.number > 0)
  const lists = [
    all.find((list) => list.slice(0, -1).some(isNamed)) ?? numbered.find((list) => !closingList || !isSections(list)),
    closingList,
    // Also keep the options right after a question. They are not the closing list if a note with another list follows.
    all.find(
      (list) => mayBeChoice(list) && list[0]! > closingFrom && /[?？]\s*$/.test(markdownOf(list[0]! - 1, list[0])),
    ),
  ].filter((list) => list !== undefined)

  const isClosing = ({ markdown, item, level }: Paragraph, place: number): boolean =>
    !item &&
    place >= closingFrom &&
    (place === paragraphs.length - 1 ||
      /[?？]/.test(markdown) ||
      (level === Infinity && bytes(markdown) <= OFFER_BYTES))
  /** Returns undefined for a paragraph that continues an item. */
  const roleOf = (paragraph: Paragraph, place: number): AnswerPart['role'] | undefined => {
    const list = lists.find((each) => place >= each[0]! && place < each.at(-1)!)
    if (!list)
      return lists.some(([first]) => first === place + 1) ? 'leadIn' : isClosing(paragraph, place) ? 'closing' : 'body'
    if (!list.includes(place)) return undefined
    const number = (paragraphs[list[0]!]!.item!.number || 1) + list.indexOf(place)
    return isNamed(place) ? 'named' : numbers.includes(number) ? 'picked' : 'item'
  }
  const parts: AnswerPart[] = []
  for (const [place, paragraph] of paragraphs.entries()) {
    const role = roleOf(paragraph, place)
    if (!role || (role === 'body' && parts.at(-1)?.role === 'body')) parts.at(-1)!.markdown += paragraph.markdown
    else parts.push({ markdown: paragraph.markdown, role })
  }
  return parts
}
