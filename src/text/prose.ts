/** Markdown as plain sentences. A table's row is one, and so is the start of a block of code. */
import type { Token, Tokens } from 'marked'
import { bytes, clipWords } from './budget.ts'
import { blocksOf, isHeading } from './markdown.ts'
import { oneLine } from './quote.ts'
import { redact } from './redact.ts'

export interface Sentence {
  /** With any heading or lead-in that comes just before it. */
  text: string
  /** The heading or label that it stands under, if `text` does not have that. */
  under?: { label: string; start: number } | undefined
}

interface Line {
  text: string
  kind: 'prose' | 'item' | 'heading' | 'columns' | 'code'
}

/** A longer sentence is split at its joints, and a longer lead-in is cut. */
const SENTENCE_BYTES = 200
const LABEL_BYTES = 160
const CODE_BYTES = 160

const LIST_MARK = /^(?:[-*+•·] |\(?\d{1,2}[.)] |[（(]?\d{1,2}[、）] ?)/
const BOLD_NUMBER = /^\*\*(\d{1,2}[.、)]) ?(?!\d)/
const QUOTE_MARK = /^[\s>]*(?:\[!\w+\])?/
const RULE_OR_DRAWING = /^[-=_*:|\s]*$|^(?:```|~~~)|[\u2500-\u257f]{2}/
const CODE_SPAN = /(`{1,3})([^`]{1,400}?)\1/g
const LINK = /!?\[([^\][]{0,200})\]\([^()\s]{0,600}\)/g
/** Asterisks beside a slash are a glob's, and underscores around one word are a name's, as in `__init__`. */
const STRONG = /(?<![\\/]|\d(?=\*\*\d))\*{2,3}(?![\s*\\/])(.{1,400}?)(?<![\\/(])\*{2,3}|~~[^~]{1,200}~~ ?/g
const SLANTED = /(?<![\w*/.])\*(?=[^\s*/.])([^*]{1,200}?)(?<=[^\s/])\*(?![\w*/])/g
/** Marks that say how a thing stands are kept. */
const DECORATION =
  /(?![✅❌⏳🚧⬜🔄🔲🔴🟡🟢❗⛔])\p{Emoji_Presentation}\ufe0f?(?:\u200d\p{Extended_Pictographic}\ufe0f?){0,4}|<\/?(?:br|details|summary) ?\/?>/gu
const SENTENCE_END = /(?<=[。！？])(?![。！？”」）)])|(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc|\d)\.) (?![a-z])/
const JOINT = /(?<=[;；]) ?|(?<=,) (?=but |however)|(?<=，)(?=但|不过)/
/** Code is set aside behind these private-use characters while the marks around it are removed. */
const HELD_CODE = /\ue000(\d+)\ue001/g

const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text)
const endsInColon = (text: string): boolean => /[:：]$/.test(text)
const hasChinese = (text: string): boolean => /[\u4e00-\u9fff]/.test(text)

function plainSentences(line: string): string[] {
  const held: string[] = []
  const plain = line
    .replace(CODE_SPAN, (_span, _ticks, code: string) => `\ue000${held.push(code) - 1}\ue001`)
    .replace(STRONG, '$1')
    .replace(SLANTED, '$1')
    .replace(LINK, '$1')
    .replace(DECORATION, ' ')
    .replaceAll('`', '')
  const restored = (text: string): string =>
    oneLine(text.replace(HELD_CODE, (_held, index: string) => held[Number(index)] ?? ''))
  return plain
    .split(SENTENCE_END)
    .flatMap((sentence) => (bytes(restored(sentence)) > SENTENCE_BYTES ? sentence.split(JOINT) : sentence))
    .map(restored)
    .filter(hasWords)
}

const rowOf = (line: string): string =>
  line
    .split(/(?<!\\)\|/)
    .flatMap((cell) => plainSentences(cell).join(' ') || oneLine(cell) || [])
    .join(', ')

function paragraphLines(raw: string): Line[] {
  const lines: Line[] = []
  for (const written of raw.split('\n')) {
    const text = written.replace(QUOTE_MARK, '').trim().replace(BOLD_NUMBER, '$1 **')
    const last = lines.at(-1)
    if (RULE_OR_DRAWING.test(text)) lines.push({ kind: 'prose', text: '' })
    else if (/^\|.*\|$/.test(text)) lines.push({ kind: 'code', text: rowOf(text) })
    else if (last && /[\w,]/.test(last.text.slice(-1)) && /^[a-z]/.test(text) && last.text.length < 400)
      last.text += ` ${text}`
    else if (/^(?:\d{1,2}\S )?\*\*[^*]{1,40}\*\*$/.test(text)) lines.push({ kind: 'heading', text })
    else {
      const item = text
        .replace(/^[-*+•·] /, '')
        .replace(/^\[ \]/, '☐')
        .replace(/^\[[xX]\]/, '☑')
      lines.push({ kind: LIST_MARK.test(text) ? 'item' : 'prose', text: item })
    }
  }
  return lines
}

function linesOf(block: Token): Line[] {
  if (isHeading(block)) return [{ kind: 'heading', text: block.text }]
  if (block.type === 'table') {
    const [head = '', , ...rows] = block.raw.trim().split('\n')
    return [{ kind: 'columns', text: rowOf(head) }, ...rows.map((row): Line => ({ kind: 'code', text: rowOf(row) }))]
  }
  // With lists left unparsed, a nested item looks like indented code.
  if (block.type !== 'code' || block.codeBlockStyle) return paragraphLines(block.raw)
  const code = (block as Tokens.Code).text.split('\n').map(oneLine).filter(hasWords)
  return [{ kind: 'code', text: clipWords(redact(code.join('\n')).replace(/;?\n/g, '; '), CODE_BYTES) }]
}

const asLeadIn = (text: string): string =>
  text.replace(/ ?[:：]$/, '').replace(/(?<![.?!。？！])$/, hasChinese(text) ? '：' : ':') +
  (hasChinese(text) ? '' : ' ')

/**
 * No heading, table head or sentence that ends in a colon stands alone: each goes in front of what it leads to.
 * Those further than `ends` from both ends are left empty.
 */
export function sentencesOf(markdown: string, ends = Infinity): Sentence[] {
  const sentences: Sentence[] = []
  let leadIns: string[] = []
  let section: (Sentence['under'] & { isHeading: boolean }) | undefined
  // Padding is of no use here, and makes patterns slow.
  const tidy = markdown.replace(/[^\S\n]{2,}/g, ' ').replace(/^#{2,6}(?=[^\s#])/gm, '$& ')
  const lines = blocksOf(tidy)
    .flatMap(linesOf)
    .filter(({ text }) => text)
  for (const [index, { text: line, kind }] of lines.entries()) {
    // Far from both ends, only a line that may head others needs reading.
    if (Math.min(index, lines.length - index) > 3 * ends && kind !== 'heading' && !/[:：]/.test(line)) continue
    const isVerbatim = kind === 'code' || kind === 'columns'
    const texts = isVerbatim ? [line].filter(hasWords) : plainSentences(line)
    if (kind === 'prose' && texts.length > 0 && leadIns.length === 0 && !section?.isHeading) section = undefined
    for (const text of texts) {
      if (kind === 'heading' || kind === 'columns' || (!isVerbatim && endsInColon(text))) {
        const leadIn = asLeadIn(clipWords(text, LABEL_BYTES))
        leadIns = [...leadIns.slice(-2), leadIn]
        if (kind !== 'item' || !section)
          section = { label: redact(leadIn), start: sentences.length, isHeading: kind === 'heading' }
        continue
      }
      sentences.push({
        text: leadIns.join('') + text,
        under: section?.start === sentences.length ? undefined : section,
      })
      leadIns = []
    }
  }
  if (leadIns.length > 0) sentences.push({ text: leadIns.join('').replace(/ ?[:：]? ?$/, '') })
  // Taking marks away and joining lines can put a secret together, or next to its label.
  return sentences.map(({ text, under }, place) => ({
    text: place < ends || place >= sentences.length - ends ? redact(text) : '',
    under,
  }))
}

/** What goes between a sentence and the next. A list's items often have no full stop. */
export function gapAfter(sentence: string): string {
  const end = sentence.slice(-2)
  return /[。！？；：，]$/.test(end) ? '' : /[.!?:;,…]["')”]?$/.test(end) ? ' ' : hasChinese(end) ? '；' : '; '
}

export const plainText = (markdown: string): string =>
  sentencesOf(markdown)
    .map(({ text }, index, all) => (index < all.length - 1 ? text + gapAfter(text) : text))
    .join('')
