/** Markdown as plain sentences: no tables, fences, emphasis marks or long paths. */
import type { Token } from 'marked'
import { bytes } from './budget.ts'
import { blocksOf, isHeading } from './markdown.ts'
import { oneLine } from './quote.ts'
import { redact } from './redact.ts'

export interface Sentence {
  text: string
  kind: 'prose' | 'item' | 'row'
  /** The heading or label that it stands under. */
  under?: string | undefined
}

interface Line {
  text: string
  kind: Sentence['kind'] | 'label'
}

/** A fence this short, after a colon, is the end of that sentence: "Run: npm test". */
const INLINE_FENCE_BYTES = 120
/** A line this short that ends in a colon only labels what follows. */
const LABEL_BYTES = 48
/** A longer sentence is split at its joints, so that each half can be quoted or left out alone. */
const LONG_SENTENCE_BYTES = 160
const LONG_PATH_CHARS = 48

const LIST_MARK = /^(?:[-*+•·] +|\(?\d{1,2}[.)] +|[（(]?\d{1,2}[、）] *)/
const BOLD_NUMBER = /^\*\*(\d{1,2}[.、)]) *(?!\d)/
const QUOTE_MARK = /^[\s>]*(?:\[!\w+\])?/
const TABLE_ROW = /^\|.*\|$/
const RULE_OR_DRAWING = /^[-=_*:|\s]*$|^(?:```|~~~)|[\u2500-\u257f]{2}/
const COMMENT = /(?:^|\s)(?:#|\/\/) .*/
const CAUTION = /[!！⚠]|不要|切勿|请勿|仅限|注意|\b(?:only|never|not|don['’]t|warning|careful)\b/i
const CODE_SPAN = /(`{1,3})([^`]{1,400}?)\1/g
const LINK = /!?\[([^\][]{0,200})\]\([^()\s]{0,600}\)/g
/** Asterisks beside a slash are a glob's, and underscores around one word are a name's, as in `__init__`. */
const EMPHASIS = [
  /(?<!\/)(?!(?<=\d)\*\*\d)\*{2,3}(?!\/)|~~[^~]{1,200}~~ ?/g,
  /(?<![\w*/.])\*(?=[^\s*/.])([^*]{1,200}?)(?<=[^\s/])\*(?![\w*/])/g,
  /(?<!\w)_{1,2}(?=[^\s_])([^_]{0,200} [^_]{0,200})(?<=\S)_{1,2}(?!\w)/g,
]
/** These may say that something failed or is pending. They stay as they are, since they may also not. */
const STATUS_MARKS = '❌⏳🚧⬜🔄🔲🔴🟡🟢'
const OPEN_MARK = new RegExp(String.raw`[${STATUS_MARKS}]|\[ \]`, 'u')
const DECORATION = new RegExp(
  String.raw`(?![${STATUS_MARKS}⚠❗⛔↔©®™])[\p{Emoji_Presentation}✓✔]\ufe0f?(?:\u200d\p{Extended_Pictographic}\ufe0f?)*|<\/?(?:br|details|summary) ?\/?>`,
  'gu',
)
const PATH = /(?<![\w/\\.:~@-])(?:https?:\/\/|[A-Za-z]:)?[\w.~@-]*(?:[/\\][\w.~@[\]\u4e00-\u9fff-]+){3,}/g
/** Full stops and marks that end no sentence. */
const FALSE_ENDS = /\b(?:e\.g|i\.e|vs|etc|cf)\.|https?:\/\/[!-~]+[\w/]|[.?!](?=[\w=(/])|[?!]\.(?!\s|$)/gi
const JOINT = /(?<=[;；]) ?|(?<=,) (?=but |however|though |although )|(?<=，)(?=但|不过|只是)/

/** Code is set aside behind these private-use characters while the marks around it are removed. */
const HELD_CODE = /X\ue000(\d+)\ue001/g

let segmenter: Intl.Segmenter | undefined

/** A URL is left whole: no part of it is any use alone. */
export const shortenPaths = (text: string): string =>
  text.replace(PATH, (path) =>
    path.length <= LONG_PATH_CHARS || path.startsWith('http') ? path : `…${/(?:[/\\][^/\\]+){2}$/.exec(path)![0]}`,
  )

function splitSentences(text: string): string[] {
  if (!/[.!?。！？]./.test(text)) return [text]
  const masked = text.replace(FALSE_ENDS, (found) => 'x'.repeat(found.length))
  segmenter ??= new Intl.Segmenter('en', { granularity: 'sentence' })
  return Array.from(segmenter.segment(masked), ({ index, segment }) => text.slice(index, index + segment.length))
}

function plainSentences(line: string): string[] {
  const held: string[] = []
  const marked = line.replace(CODE_SPAN, (_span, _ticks, code: string) => `X\ue000${held.push(code) - 1}\ue001`)
  const plain = EMPHASIS.reduce((text, marks) => text.replace(marks, marks === EMPHASIS[0] ? '' : '$1'), marked)
    .replace(LINK, '$1')
    .replace(DECORATION, ' ')
    .replaceAll('`', '')
  const restored = (text: string): string =>
    oneLine(shortenPaths(text.replace(HELD_CODE, (_held, index: string) => held[Number(index)] ?? '')))
  return splitSentences(plain)
    .flatMap((sentence) => (bytes(restored(sentence)) > LONG_SENTENCE_BYTES ? sentence.split(JOINT) : sentence))
    .map(restored)
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence))
}

function addParagraph(lines: Line[], raw: string): void {
  let wrapping: Line | undefined
  // Beside open items, one with no mark would seem open too.
  const doneMark = OPEN_MARK.test(raw) ? '☑' : ''
  for (const written of raw.replaceAll('✅', doneMark || '✅').split('\n')) {
    const text = written.replace(QUOTE_MARK, '').trim().replace(BOLD_NUMBER, '$1 **')
    if (RULE_OR_DRAWING.test(text)) wrapping = undefined
    else if (TABLE_ROW.test(text))
      lines.push({
        kind: 'row',
        text: text
          .slice(1, -1)
          .split(/ *\| */)
          .join(', '),
      })
    else if (wrapping && /[\w,]$/.test(wrapping.text) && /^[a-z]/.test(text)) wrapping.text += ` ${text}`
    else
      lines.push(
        (wrapping = {
          kind: LIST_MARK.test(text) ? 'item' : 'prose',
          text: text
            .replace(LIST_MARK, '')
            .replace(/^\[ \]/, '☐')
            .replace(/^\[[xX]\]/, doneMark),
        }),
      )
  }
}

const endsInColon = (text: string): boolean => /[:：][*\s]*$/.test(text)

function addFence(lines: Line[], code: string): void {
  const lead = lines.at(-1)
  if (!lead || !endsInColon(lead.text)) return
  const commands = code
    .split('\n')
    .map((line) =>
      line
        .replace(COMMENT, (comment) => (CAUTION.test(comment) ? comment : ''))
        .trim()
        .replace(/;$/, ''),
    )
    .filter(Boolean)
  const inline = commands.join('; ')
  const isCommand = commands.length <= 3 && bytes(inline) <= INLINE_FENCE_BYTES && !/[{`]/.test(inline)
  lead.text += isCommand && inline ? ` \`${inline}\`` : ' …'
}

function linesOf(blocks: readonly Token[]): Line[] {
  const lines: Line[] = []
  for (const block of blocks) {
    if (isHeading(block))
      lines.push({ kind: 'label', text: block.text.replace(LIST_MARK, '').replace(/^[一二三四五六七八九十]、/, '') })
    // With lists left unparsed, a nested item looks like indented code.
    else if (block.type === 'code' && !block.codeBlockStyle) addFence(lines, block.text)
    else if (block.type === 'table')
      addParagraph(lines, block.raw.replace(/^.*/, '').replace(/^\|?(.+?)\|? *$/gm, '|$1|'))
    else addParagraph(lines, block.raw)
  }
  return lines
}

const colonAfter = (label: string): string => (/[\u4e00-\u9fff]/.test(label) ? '：' : ': ')

/** A heading or label is put in front of the sentence that it introduces, unless `isEmptyLabel` says it adds nothing. */
export function sentencesOf(markdown: string, isEmptyLabel?: RegExp): Sentence[] {
  const sentences: Sentence[] = []
  let label: { text: string; isHeading: boolean } | undefined
  let section: typeof label
  // Taking marks away and joining lines can put a secret together, or next to its label.
  const add = (text: string, kind: Sentence['kind']): unknown =>
    sentences.push({ text: redact(text), kind, under: section?.text })
  // With no sentence to introduce, a heading is worth keeping only as the title of the whole.
  const keepLabel = (): void => {
    if (label && (!label.isHeading || sentences.length < 2)) add(label.text, 'prose')
    label = undefined
  }
  for (const { text: line, kind } of linesOf(blocksOf(markdown.replace(/^#{2,6}(?=[^\s#])/gm, '$& ')))) {
    const texts = plainSentences(line)
    const last = texts.at(-1) ?? ''
    const next = kind === 'label' || (endsInColon(last) && bytes(last) <= LABEL_BYTES) ? texts.pop() : undefined
    // Any other label of a table goes with its first row.
    if (kind === 'row' && sentences.length === 0) keepLabel()
    if (kind === 'prose' && !label && !section?.isHeading) section = undefined
    for (const text of texts) {
      const name = label?.text.replace(/\s*[:：]$/, '')
      add(name ? name + colonAfter(name) + text : text, kind === 'label' ? 'prose' : kind)
      label = undefined
    }
    if (next === undefined) continue
    const isEmpty = isEmptyLabel?.test(next)
    if (!isEmpty) keepLabel()
    section = { text: next, isHeading: kind === 'label' }
    if (!isEmpty) label = section
  }
  keepLabel()
  return sentences
}

/** What goes between a sentence and the next. A list's items often have no full stop. */
export const gapAfter = (sentence: string): string =>
  /[。！？；：，]$/.test(sentence)
    ? ''
    : /[.!?:;,…]["')”]?$/.test(sentence)
      ? ' '
      : /[\u4e00-\u9fff]$/.test(sentence)
        ? '；'
        : '; '

const joinSentences = (sentences: readonly string[]): string =>
  sentences.reduce((text, next) => (text ? text + gapAfter(text.slice(-2)) + next : next), '')

export const plainText = (markdown: string): string => joinSentences(sentencesOf(markdown).map(({ text }) => text))
